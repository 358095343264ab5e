//! The bodies of a file's macro rules, made readable for syn with every byte left in its place.

use super::super::edits::{self, Edit};
use super::super::parsed::Parsed;
use super::super::temporaries::Site;
use super::super::tokens::{self, Kind, Token};

/// `$name` reads as a constant, which may stand for any value, and a repetition as one round.
pub fn parse(text: &str, file: &[Token]) -> Vec<Parsed> {
    let mut bodies = Vec::new();
    tokens::walk(file, &mut |place| {
        if place.is_rule_body() {
            let body = place.token();
            let inside = body.range.start + 1..body.range.end - 1;
            let masked = edits::apply(&text[..inside.end], masks(&body.children), []);
            bodies.extend(Parsed::new(
                &(" ".repeat(inside.start) + &masked[inside.start..]),
            ));
        }
    });
    bodies
}

fn masks(body: &[Token]) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut mask = |at: usize, with: &str| edits.push(Edit::replace(at..at + 1, with));
    tokens::walk(body, &mut |place| {
        let (Some(next), "$") = (place.get(1), place.text(0)) else {
            return;
        };
        let dollar = place.token().range.start;
        if next.text != "(" {
            return mask(dollar, "X");
        }
        let is_operator = |offset| matches!(place.text(offset), "*" | "+" | "?");
        let separator = (!is_operator(2) || is_operator(3)).then_some(3);
        let ending = (2..=separator.unwrap_or(2)).filter_map(|offset| place.get(offset));
        let ending = ending
            .filter(|it| it.kind == Kind::Punctuation)
            .flat_map(|it| it.range.clone());
        for at in [dollar, next.range.start, next.range.end - 1]
            .into_iter()
            .chain(ending)
        {
            mask(at, " ");
        }
    });
    edits
}

/// Whether the site is one piece of the rule's own text, and not a part of a repetition.
pub fn is_whole(text: &str, site: &Site) -> bool {
    let range = match site {
        Site::Tail { range, .. } if !text[range.end..].trim_start().starts_with('}') => {
            return false;
        }
        Site::Tail { range, .. } => range.clone(),
        Site::IfLet {
            start, else_branch, ..
        } => *start..else_branch.end,
    };
    tokens::lex(&text[range]).is_some()
}
