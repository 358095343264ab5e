//! Replaces the invisible brackets round fragments by the visible ones that the grammar needs.

use crate::bundle::sources::token::pair_brackets;
use crate::bundle::sources::{Fragment, Kind, Span, Token, Tokens};
use crate::bundle::syntax::angles::Angles;

/// Inside another macro's input the brackets stay, since matching must still see them; they only
/// learn what to print as.
pub fn make_explicit(mut tokens: Vec<Token>) -> Vec<Token> {
    if !tokens.iter().any(Token::is_invisible) {
        return tokens;
    }
    let mut output: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut macro_input_end = 0;
    let mut turbofishes: Vec<usize> = Vec::new();
    for at in 0..tokens.len() {
        if at >= macro_input_end && opens_macro_input(&tokens, at) {
            macro_input_end = tokens.tree_end(at);
        }
        if let Kind::FragmentOpen(fragment) = tokens[at].kind {
            let inside = tokens.inside(at);
            let (open, close) = brackets(&tokens, inside.clone(), fragment);
            (tokens[at].text, tokens[inside.end].text) = (open, close);
            if fragment == Fragment::Path && at >= macro_input_end {
                turbofishes.extend(generic_arguments(&tokens, inside));
            }
        }
        let token = tokens[at];
        if turbofishes.contains(&at) {
            output.push(Token {
                text: "::",
                joint: false,
                ..token
            });
        }
        let kind = match token.text {
            _ if at < macro_input_end || !token.is_invisible() => token.kind,
            "" => continue,
            "(" | "{" => Kind::Open,
            ")" | "}" => Kind::Close,
            _ => Kind::Punct,
        };
        if let Some(last) = output
            .last_mut()
            .filter(|last| at >= macro_input_end && (last.text, token.text) == (">", ">"))
        {
            // Only generics end this way, and `>>` reads better.
            last.joint = true;
        }
        output.push(Token { kind, ..token });
    }
    pair_brackets(&mut output);
    output
}

/// Also `$path!(…)`.
fn opens_macro_input(tokens: &[Token], open: usize) -> bool {
    tokens.opens_macro_input(open)
        || tokens[open].kind == Kind::Open
            && tokens.before(open, 1) == "!"
            && tokens.kind(open.wrapping_sub(2)) == Some(Kind::FragmentClose)
}

/// The `<` of each segment's arguments that an expression would read as "less than".
fn generic_arguments(tokens: &[Token], path: Span) -> Vec<usize> {
    let mut opens: Vec<usize> = Vec::new();
    let mut at = path.start;
    while at < path.end {
        let end = tokens.angle_end(at);
        opens.extend((end.is_some() && tokens.is_word(at.wrapping_sub(1))).then_some(at));
        at = end.unwrap_or(at + 1);
    }
    opens
}

fn brackets(tokens: &[Token], inside: Span, fragment: Fragment) -> (&'static str, &'static str) {
    const NONE: (&str, &str) = ("", "");
    const ROUND: (&str, &str) = ("(", ")");
    let (before, after) = (inside.start.wrapping_sub(2), inside.end + 1);
    let content = tokens.peel(inside);
    let has = |texts: &[&str]| {
        tokens
            .trees(content.clone())
            .any(|at| texts.contains(&tokens.text(at)))
    };
    match fragment {
        Fragment::Expr | Fragment::Expr2021 | Fragment::Literal => {
            if is_delimited(tokens, before, after) || binds_tightest(tokens, content, after) {
                NONE
            } else if is_generic_argument(tokens, before, after) {
                ("{", "}")
            } else {
                ROUND
            }
        }
        Fragment::Type if tokens.text(after) == "::" && !is_plain_path(tokens, content.clone()) => {
            ("<", ">")
        }
        Fragment::Type if has(&["+"]) && matches!(tokens.text(content.start), "dyn" | "impl") => {
            ROUND
        }
        Fragment::Type if tokens.text(before) == "as" && tokens.text(after) == "<" => ROUND,
        Fragment::Pat | Fragment::PatParam if has(&["|", "."]) && content.len() > 2 => ROUND,
        Fragment::Pat | Fragment::PatParam if tokens.text(before) == "&" && has(&["mut"]) => ROUND,
        Fragment::Stmt if tokens.text(after) != ";" && needs_semicolon(tokens, content, after) => {
            ("", ";")
        }
        _ => NONE,
    }
}

fn is_delimited(tokens: &[Token], before: usize, after: usize) -> bool {
    let starts = tokens
        .get(before)
        .is_none_or(|token| token.kind == Kind::Open)
        || matches!(tokens.text(before), "," | ";" | ":" | "return")
        || tokens.text(before) == "=" && tokens.is_lone(before, "=")
        || (tokens.before(before, 1), tokens.text(before)) == ("=", ">");
    let ends = tokens
        .get(after)
        .is_none_or(|token| token.kind == Kind::Close)
        || matches!(tokens.text(after), "," | ";");
    starts && ends
}

fn is_generic_argument(tokens: &[Token], before: usize, after: usize) -> bool {
    let follows_turbofish = (tokens.before(before, 1), tokens.text(before)) == ("::", "<");
    follows_turbofish || matches!(tokens.text(before), "<" | ",") && tokens.text(after) == ">"
}

/// A literal, or a path followed by calls, fields and indices.
fn binds_tightest(tokens: &[Token], content: Span, after: usize) -> bool {
    if tokens.text(content.start) == "-" && content.len() == 2 {
        // Parentheses are not allowed round the ends of a range pattern.
        return !tokens.is_lone(after, ".") && !matches!(tokens.text(after), "(" | "[" | "?");
    }
    let is_postfix = |at: usize| match tokens[at].kind {
        Kind::Literal | Kind::DollarCrate(_) => true,
        Kind::Ident => tokens.is_word(at) || matches!(tokens.text(at), "true" | "false"),
        Kind::Open => tokens.text(at) != "{",
        // `$e(…)` calls a field's value, not a method.
        _ => tokens.text(at) == "::" || tokens.is_lone(at, ".") && tokens.text(after) != "(",
    };
    let is_block_argument = tokens.text(content.start) == "{"
        && tokens.tree_end(content.start) == content.end
        && matches!(tokens.text(after), "," | ">");
    is_block_argument || tokens.trees(content).all(is_postfix)
}

fn is_plain_path(tokens: &[Token], mut content: Span) -> bool {
    content.all(|at| tokens.is_word(at) || matches!(tokens.text(at), "::" | "$crate"))
}

fn needs_semicolon(tokens: &[Token], content: Span, after: usize) -> bool {
    let is_last = tokens
        .get(after)
        .is_none_or(|token| token.closes() || token.text == ",");
    tokens.text(content.start) == "let" && tokens.text(after) != ","
        || !is_last && !matches!(tokens.before(content.end, 1), ";" | "}")
}
