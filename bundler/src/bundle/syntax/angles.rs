//! The one reader of `<…>`, which tokens do not pair as they do brackets.

use crate::bundle::sources::{Kind, Span, Token, Tokens};

pub trait Angles: Tokens {
    /// One past the `>` that closes the `<` at `open`; `None` if no generics start there.
    fn angle_end(&self, open: usize) -> Option<usize> {
        let tokens = self.all();
        let following = std::iter::successors(Some(open), |&at| Some(step_over(tokens, at)));
        let inside = following.take_while(|&at| tokens.get(at).is_some_and(|it| !it.closes()));
        partner(tokens, inside, 1).map(|close| close + 1)
    }

    /// The `<` that the `>` at `close` closes; `None` if no generics end there.
    fn angle_start(&self, close: usize) -> Option<usize> {
        let tokens = self.all();
        let before =
            |&at: &usize| (at > 0 && !tokens[at - 1].opens()).then(|| tokens.tree_start(at));
        let first = Some(close).filter(|_| tokens.text(close) == ">");
        partner(tokens, std::iter::successors(first, before), -1)
    }

    /// The non-empty parts of a list of types, fields or parameters.
    fn split_types(&self, span: Span) -> Vec<Span> {
        split(self.all(), span, |_| true)
    }

    /// The same for expressions, among which a `<` after an operand compares.
    fn split_expressions(&self, span: Span) -> Vec<Span> {
        split(self.all(), span, |open| {
            !self.ends_operand(open.wrapping_sub(1))
        })
    }

    /// Whether a value may end with the token at `at`.
    fn ends_operand(&self, at: usize) -> bool {
        self.is_word(at)
            || matches!(self.kind(at), Some(Kind::Literal | Kind::FragmentClose))
            || matches!(self.text(at), ")" | "]" | "?" | "true" | "false")
    }
}

impl Angles for [Token] {}

/// The next token outside any bracket that opens at `at`. The parts of `>>` are a step each.
fn step_over(tokens: &[Token], at: usize) -> usize {
    match tokens.get(at).is_some_and(Token::opens) {
        true => tokens.tree_end(at),
        false => at + 1,
    }
}

/// Where `positions` balance. The first must go one level in, which is a depth change of `inward`.
fn partner(tokens: &[Token], positions: impl Iterator<Item = usize>, inward: i32) -> Option<usize> {
    let mut depth = 0;
    for at in positions {
        let change = depth_change(tokens, at)? * inward;
        if depth == 0 && change != 1 {
            return None;
        }
        depth += change;
        if depth == 0 {
            return Some(at);
        }
    }
    None
}

/// `None` for a token that cannot stand directly in generics.
fn depth_change(tokens: &[Token], at: usize) -> Option<i32> {
    let previous = at.wrapping_sub(1);
    let joined_to = |text: &str| tokens.is_joint(previous) && tokens.text(previous) == text;
    match tokens.text(at) {
        "<" if tokens.is_joint(at) && tokens.text(at + 1) == "=" => None,
        "<" => Some(1),
        ">" if joined_to("-") => Some(0),
        ">" if joined_to("=") => None,
        ">" => Some(-1),
        "&" if tokens.is_joint(at) && tokens.ends_operand(previous) => None,
        "|" | "." | "if" | "let" | "while" | ";" => None,
        _ => Some(0),
    }
}

fn split(tokens: &[Token], span: Span, may_open: impl Fn(usize) -> bool) -> Vec<Span> {
    let mut parts: Vec<Span> = Vec::new();
    let (mut start, mut at) = (span.start, span.start);
    while at < span.end {
        if tokens.text(at) == "," {
            parts.push(std::mem::replace(&mut start, at + 1)..at);
        }
        let generics = (tokens.text(at) == "<" && may_open(at)).then(|| tokens.angle_end(at));
        let end = generics.flatten().filter(|&end| end <= span.end);
        at = end.unwrap_or_else(|| tokens.tree_end(at));
    }
    parts.push(start..span.end);
    parts.retain(|part| !part.is_empty());
    parts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::sources::Sources;
    use crate::bundle::syntax::print;
    use crate::toolchain::crate_graph::CrateId;

    fn lexed(text: &str) -> Vec<Token> {
        let mut sources = Sources::default();
        let source = sources.add_file("a.rs".into(), CrateId(0), text).unwrap();
        sources.tokens(source).to_vec()
    }

    #[test]
    fn generics_pair_in_both_directions() {
        for text in [
            "<T>",
            "<A<B<C>>>",
            "<<T as U>::V>",
            "<F: Fn(u8) -> &u8, [u8; 1 < 2]>",
        ] {
            let tokens = lexed(text);
            assert_eq!(tokens.angle_end(0), Some(tokens.len()), "{text}");
            assert_eq!(tokens.angle_start(tokens.len() - 1), Some(0), "{text}");
        }
    }

    #[test]
    fn comparisons_do_not_pair() {
        for text in [
            "< 2 && 3 >",
            "< a || b >",
            "<= a, b >",
            "< a; b >",
            "< a => b >",
            "< a",
        ] {
            let tokens = lexed(text);
            assert_eq!(tokens.angle_end(0), None, "{text}");
            assert_eq!(tokens.angle_start(tokens.len() - 1), None, "{text}");
        }
    }

    #[test]
    fn lists_split_outside_generics() {
        let tokens = lexed("a < b, c > d, f::<A, B>(),");
        let shown = |parts: Vec<Span>| -> Vec<String> {
            parts.into_iter().map(|it| print(&tokens[it])).collect()
        };
        let call = "f :: < A , B > ( )";
        let all = 0..tokens.len();
        assert_eq!(
            shown(tokens.split_expressions(all.clone())),
            ["a < b", "c > d", call]
        );
        assert_eq!(shown(tokens.split_types(all)), ["a < b , c > d", call]);
    }
}
