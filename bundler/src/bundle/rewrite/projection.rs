//! Carries edits in expansions that are not printed back to the tokens that they were made from.

use super::plan::{Action, Content, Edit};
use crate::bundle::program::Program;
use crate::bundle::sources::{Origin, SourceId, Token};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Projected {
    pub respelled: FxHashMap<Origin, String>,
    pub observed: FxHashSet<Origin>,
}

/// What one expansion wants of a token: other text, or to leave it alone.
type Wish<'a> = (SourceId, Option<&'a str>);

/// Fails with the expansions that must be printed: an edit in them covers tokens that were not
/// written side by side, or another expansion wants the same token spelled otherwise.
pub fn project(
    program: &Program,
    edits: &[(SourceId, Edit)],
    is_printed: impl Fn(SourceId) -> bool,
) -> Result<Projected, Vec<SourceId>> {
    let mut projected = Projected::default();
    let mut wishes: FxHashMap<Origin, Vec<Wish>> = FxHashMap::default();
    let mut unfit: Vec<SourceId> = Vec::new();
    for (source, Edit { span, action }) in edits {
        let tokens = || {
            program.sources.tokens(*source)[span.clone()]
                .iter()
                .filter(|token| !token.is_invisible())
        };
        if *action == Action::Preserve {
            projected.observed.extend(tokens().flat_map(neighbours));
        }
        if is_printed(*source) {
            continue;
        }
        let tokens: Vec<&Token> = tokens().collect();
        let text = match action {
            Action::Preserve => None,
            Action::RemoveAttribute => Some(""),
            _ => {
                let Some(text) = plain_text(action).filter(|_| is_replaceable(&tokens)) else {
                    unfit.push(*source);
                    continue;
                };
                Some(text)
            }
        };
        for (index, token) in tokens.iter().enumerate() {
            let wish = text.map(|text| if index == 0 { text } else { "" });
            wishes
                .entry(token.origin)
                .or_default()
                .push((*source, wish));
        }
    }
    for (origin, wishes) in wishes {
        match wishes[0].1 {
            first if wishes.iter().any(|wish| wish.1 != first) => {
                unfit.extend(
                    wishes
                        .iter()
                        .filter(|wish| wish.1.is_some())
                        .map(|wish| wish.0),
                );
            }
            Some(text) => drop(projected.respelled.insert(origin, text.to_owned())),
            None => {}
        }
    }
    if unfit.is_empty() {
        Ok(projected)
    } else {
        Err(unfit)
    }
}

fn plain_text(action: &Action) -> Option<&str> {
    match action {
        Action::Write(contents) => match &contents[..] {
            [Content::Text(text)] => Some(text),
            _ => None,
        },
        _ => None,
    }
}

/// Whether the macros that these tokens passed through still match if they are spelled otherwise.
fn is_replaceable(tokens: &[&Token]) -> bool {
    !tokens.is_empty()
        && tokens.iter().all(|token| !token.matched_alone)
        && tokens
            .windows(2)
            .all(|pair| pair[0].origin.0 + 1 == pair[1].origin.0)
}

/// The token, the `$name` that it may have replaced, and what follows either.
fn neighbours(token: &Token) -> [Origin; 5] {
    let (own, lead) = (token.origin.0, token.lead.0);
    [own, own + 1, lead, lead + 1, lead + 2].map(Origin)
}
