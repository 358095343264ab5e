//! Finds the variables that hygiene keeps apart and that printing would merge.

use crate::bundle::sources::{Kind, Name, Token};
use crate::bundle::syntax::literal::captures;
use crate::bundle::syntax::variables::{may_be_variable, roles};
use std::collections::{BTreeMap, BTreeSet};

/// A name and a hygiene mark.
pub type Variable = (Name, u32);

type Marks = BTreeMap<Name, BTreeSet<u32>>;

/// A quick test that needs no parser: false means that [`clashes`] finds none.
pub fn may_clash(printed: &[&[Token]]) -> bool {
    let mut marks = Marks::new();
    for tokens in printed {
        note_uses(tokens, |at| may_be_variable(tokens, at), &mut marks);
    }
    marks.values().any(|marks| marks.len() > 1)
}

/// The variables to rename so that `printed`, the parts of one item, can be written as plain text.
/// `hidden` are the expansions that the judge will redo, which may bind names from `printed`.
pub fn clashes(printed: &[&[Token]], hidden: &[&[Token]]) -> Vec<Variable> {
    let mut marks = Marks::new();
    let mut bound: BTreeSet<Variable> = BTreeSet::new();
    for (index, tokens) in printed.iter().chain(hidden).enumerate() {
        let roles = roles(tokens);
        if index < printed.len() {
            note_uses(tokens, |at| roles[at].is_variable, &mut marks);
        }
        let bindings = tokens
            .iter()
            .zip(&roles)
            .filter(|(_, role)| role.is_binding);
        bound.extend(bindings.map(|(token, _)| (token.name(), token.mark)));
    }
    let mut renamed: Vec<Variable> = Vec::new();
    for (name, marks) in marks {
        let locals: Vec<Variable> = marks
            .iter()
            .map(|&mark| (name, mark))
            .filter(|it| bound.contains(it))
            .collect();
        // One may keep its name, unless something that is no local variable needs that name.
        let spared = usize::from(locals.len() == marks.len());
        renamed.extend(locals.into_iter().skip(spared));
    }
    renamed
}

fn note_uses(tokens: &[Token], is_variable: impl Fn(usize) -> bool, marks: &mut Marks) {
    for (at, token) in tokens.iter().enumerate() {
        let mut note = |name: Name| {
            if !name.starts_with(char::is_uppercase) {
                marks.entry(name).or_default().insert(token.mark);
            }
        };
        if token.kind == Kind::Literal {
            captures(token.text)
                .into_iter()
                .for_each(|name| note(&token.text[name]));
        } else if is_variable(at) {
            note(token.name());
        }
    }
}
