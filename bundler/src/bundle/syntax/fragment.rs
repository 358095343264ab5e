//! How far a `macro_rules` fragment reaches.

use super::attribute::visibility_at;
use super::parse::{Skeleton, stand_in};
use crate::bundle::sources::{Fragment, Kind, Token, Tokens};
use syn::parse::ParseStream;

/// The end of the `fragment` that starts at `at`, or `None` if none starts there.
pub fn fragment_end(tokens: &[Token], at: usize, fragment: Fragment) -> Option<usize> {
    let first = tokens.get(at).filter(|token| !token.closes())?;
    let tree_end = tokens.tree_end(at);
    let opaque = match first.kind {
        Kind::FragmentOpen(kind) => Some(kind),
        _ => None,
    };
    match fragment {
        Fragment::Tree => Some(tree_end),
        Fragment::Ident => (matches!(first.kind, Kind::Ident | Kind::DollarCrate(_))
            && first.text != "_")
            .then_some(tree_end),
        Fragment::Lifetime => (first.kind == Kind::Lifetime).then_some(tree_end),
        Fragment::Block => {
            (tokens.text(at) == "{" || opaque == Some(Fragment::Block)).then_some(tree_end)
        }
        Fragment::Literal => literal_end(tokens, at),
        Fragment::Visibility if opaque == Some(Fragment::Visibility) => Some(tree_end),
        Fragment::Visibility => Some(visibility_at(tokens, at).end),
        _ if !opaque.map_or_else(|| may_begin(first, fragment), |it| may_hold(fragment, it)) => {
            None
        }
        _ if is_whole_by_itself(tokens, at, fragment) => Some(tree_end),
        _ => parsed_end(tokens, at, fragment),
    }
}

fn literal_end(tokens: &[Token], at: usize) -> Option<usize> {
    match tokens.kind(at)? {
        Kind::Literal => Some(at + 1),
        Kind::Ident if matches!(tokens.text(at), "true" | "false") => Some(at + 1),
        Kind::Punct if tokens.is_lone(at, "-") && tokens.text(at + 1) != "-" => {
            literal_end(tokens, at + 1)
        }
        Kind::FragmentOpen(Fragment::Literal | Fragment::Expr | Fragment::Expr2021) => {
            let end = tokens.tree_end(at);
            (literal_end(tokens, at + 1)? + 1 == end).then_some(end)
        }
        _ => None,
    }
}

/// rustc commits to a rule on a fragment's first token, so that token alone can turn it away.
fn may_begin(first: &Token, fragment: Fragment) -> bool {
    let is_one_of = |words: &str| words.split(' ').any(|word| word == first.text);
    let is_path =
        first.is_word() || first.text == "::" || matches!(first.kind, Kind::DollarCrate(_));
    let is_literal = first.kind == Kind::Literal || is_one_of("true false");
    match fragment {
        Fragment::Expr if is_one_of("_ const") => true,
        Fragment::Expr | Fragment::Expr2021 => {
            is_path
                || is_literal
                || matches!(first.kind, Kind::Open | Kind::Lifetime)
                || is_one_of(
                    "| & < # async break continue for if loop match move return unsafe while",
                )
                || if first.joint {
                    first.text == "."
                } else {
                    is_one_of("! - *")
                }
        }
        Fragment::Type => is_path || is_one_of("( [ ! * & < ? _ dyn extern fn for impl unsafe"),
        Fragment::Path => is_path,
        Fragment::Meta => is_path || first.text == "unsafe",
        Fragment::Pat if first.text == "|" => true,
        Fragment::Pat | Fragment::PatParam => {
            is_path || is_literal || is_one_of("( [ & - . < _ box const mut ref")
        }
        _ => true,
    }
}

/// Whether `fragment` can begin with something that another macro matched as `opaque`.
fn may_hold(fragment: Fragment, opaque: Fragment) -> bool {
    use Fragment::*;
    match fragment {
        Expr | Expr2021 => matches!(opaque, Expr | Expr2021 | Literal | Path | Block),
        Type | Path => matches!(opaque, Type | Path),
        Meta => matches!(opaque, Meta | Type | Path),
        Pat | PatParam => matches!(
            opaque,
            Pat | PatParam | Expr | Expr2021 | Literal | Path | Type
        ),
        _ => true,
    }
}

/// Spares the parser the commonest case: one token tree, and then a separator.
fn is_whole_by_itself(tokens: &[Token], at: usize, fragment: Fragment) -> bool {
    let end = tokens.tree_end(at);
    if tokens[at].kind == Kind::FragmentOpen(fragment)
        && !matches!(
            fragment,
            Fragment::Expr | Fragment::Expr2021 | Fragment::Pat
        )
    {
        return true;
    }
    let is_separated = tokens
        .get(end)
        .is_none_or(|next| next.closes() || matches!(next.text, "," | ";"));
    is_separated && fragment != Fragment::Item && tokens[at].kind != Kind::Punct
}

/// Parses ever longer prefixes, so that a long list is not read again for each of its elements.
fn parsed_end(tokens: &[Token], start: usize, fragment: Fragment) -> Option<usize> {
    const LOOKAHEAD: usize = 3;
    let mut trees = (start..).scan(start, |at, _| {
        tokens.get(*at).filter(|token| !token.closes())?;
        Some(std::mem::replace(at, tokens.tree_end(*at))..*at)
    });
    let mut skeleton = Skeleton::default();
    let mut ends: Vec<usize> = Vec::new();
    loop {
        let wanted = (2 * ends.len()).max(12);
        for tree in trees.by_ref().take(wanted - ends.len()) {
            ends.push(tree.end);
            spell_tree(&tokens[tree], fragment, &mut skeleton);
        }
        let is_complete = ends.len() < wanted;
        let last = *ends.last()?;
        let end = skeleton.parse(|input| {
            parse(input, fragment)?;
            let end = if input.is_empty() {
                last
            } else {
                start + skeleton.start(input.span())
            };
            input.parse::<proc_macro2::TokenStream>().map(|_| end)
        });
        match end {
            Ok(end) if is_complete || end <= ends[ends.len() - LOOKAHEAD] => {
                return Some(outside_invisible(tokens, start, end));
            }
            Err(_) if is_complete => return None,
            _ => {}
        }
    }
}

/// syn does not see invisible brackets, so it may stop just inside one.
fn outside_invisible(tokens: &[Token], start: usize, mut end: usize) -> usize {
    while end > start && matches!(tokens[end - 1].kind, Kind::FragmentOpen(_)) {
        end -= 1;
    }
    // `end` may lie inside an operator, such as `>>`, but never inside a bracket.
    let enclosing = tokens
        .trees(start..end)
        .last()
        .filter(|&at| tokens[at].opens());
    enclosing.map_or(end, |at| tokens.tree_end(at))
}

/// What is inside brackets cannot move the end of a fragment, and is mostly left out.
fn spell_tree(tree: &[Token], fragment: Fragment, skeleton: &mut Skeleton) {
    let is_declaration = matches!(fragment, Fragment::Item | Fragment::Stmt);
    let filler = match tree[0].kind {
        Kind::Open if tree[0].text == "{" => Some("{}"),
        Kind::Open if is_declaration => None,
        Kind::Open if tree[0].text == "(" => Some("(x)"),
        Kind::Open => Some("[x]"),
        Kind::FragmentOpen(Fragment::Expr | Fragment::Expr2021 | Fragment::Literal) => Some("0"),
        Kind::FragmentOpen(
            Fragment::Type | Fragment::Path | Fragment::Pat | Fragment::PatParam,
        ) => Some("x"),
        _ => None,
    };
    for (at, token) in tree.iter().enumerate() {
        match filler {
            Some(filler) => skeleton.push(if at == 0 { filler } else { "" }, false),
            None => skeleton.push(stand_in(token), token.joint),
        }
    }
}

fn parse(input: ParseStream, fragment: Fragment) -> syn::Result<()> {
    match fragment {
        Fragment::Type => input.parse::<syn::Type>().map(drop),
        Fragment::Path => input.parse::<syn::TypePath>().map(drop),
        Fragment::Meta => input.parse::<syn::Meta>().map(drop),
        Fragment::Pat => syn::Pat::parse_multi_with_leading_vert(input).map(drop),
        Fragment::PatParam => syn::Pat::parse_single(input).map(drop),
        Fragment::Item => input.parse::<syn::Item>().map(drop),
        Fragment::Stmt => parse_statement(input),
        _ => input.parse::<syn::Expr>().map(drop),
    }
}

/// A statement without its semicolon, unless it is an item.
fn parse_statement(input: ParseStream) -> syn::Result<()> {
    if input
        .fork()
        .parse::<syn::Item>()
        .is_ok_and(|item| !matches!(item, syn::Item::Macro(_)))
    {
        return input.parse::<syn::Item>().map(drop);
    }
    syn::Attribute::parse_outer(input)?;
    if input.parse::<Option<syn::Token![let]>>()?.is_none() {
        return syn::Expr::parse_with_earlier_boundary_rule(input).map(drop);
    }
    syn::Pat::parse_single(input)?;
    if input.parse::<Option<syn::Token![:]>>()?.is_some() {
        input.parse::<syn::Type>()?;
    }
    if input.parse::<Option<syn::Token![=]>>()?.is_some() {
        input.parse::<syn::Expr>()?;
    }
    if input.parse::<Option<syn::Token![else]>>()?.is_some() {
        input.parse::<syn::Block>()?;
    }
    Ok(())
}
