//! `boxed.into_iter()` yields values in 2024 and references in 2021.

use super::super::edits::Edit;
use super::super::survey::{BOXED_SLICE, Survey};
use super::super::tokens::{self, Kind, Place, Token};
use super::super::{Hazard, Plan};
use super::WAY_OUT;
use std::collections::BTreeMap;

/// Fixes the calls whose receiver the file shows to be a boxed slice, and warns of the unclear.
pub fn consume(tokens: &[Token], survey: &Survey, plan: &mut Plan) {
    // For each variable, field and function: whether it is one, if all its declarations agree.
    let mut declared = BTreeMap::new();
    tokens::walk(tokens, &mut |place| {
        if let Some(is_boxed) = declaration(place, survey) {
            let known = declared.entry(place.text(0).to_owned()).or_insert(is_boxed);
            *known = known.filter(|_| *known == is_boxed);
        }
    });
    tokens::walk(tokens, &mut |place| {
        if place.text(0) != "into_iter" || place.text(-1) != "." {
            return;
        }
        let receiver = place.text(if place.text(-2) == "(" { -3 } else { -2 });
        let is_boxed = match receiver {
            BOXED_SLICE => Some(true),
            "to_vec" | "into_vec" => Some(false),
            "[" if place.text(-3) == "!" => Some(false),
            name => declared.get(name).copied().flatten(),
        };
        let offset = place.token().range.start;
        match is_boxed {
            Some(true) => plan.edits.push(Edit::insert(offset, "into_vec().")),
            Some(false) => {}
            None => plan.hazards.push(Hazard::warning(
                offset,
                format!(
                    "on a boxed slice, this would yield references in edition 2021; \
                     write `IntoIterator::into_iter(…)`, {WAY_OUT}"
                ),
            )),
        }
    });
}

/// `Some` if a name is declared here, holding whether that shows it to be a boxed slice or not.
fn declaration(name: &Place, survey: &Survey) -> Option<Option<bool>> {
    let of_type = |ty: &[Token]| match ty {
        [first, _, slice, ..] if first.text == "Box" => {
            Some(slice.text == "[" && slice.children.iter().all(|it| it.text != ";"))
        }
        // It may be an alias, or the start of a longer path.
        [first, ..] if survey.boxing.contains(first.text) || first.text == "Self" => None,
        [first, ..] if first.text.starts_with(char::is_lowercase) && first.text != "impl" => None,
        [_, ..] => Some(false),
        [] => None,
    };
    if name.kind(0) != Some(Kind::Word) {
        return None;
    }
    match (name.text(-1), name.text(1)) {
        ("fn", _) => {
            let signature = name.until(&["{", ";"]);
            Some(
                signature
                    .get(tokens::before(signature, &["->"]).len() + 1..)
                    .and_then(of_type),
            )
        }
        // A struct expression's field looks like a declaration, but is followed by no type.
        (_, ":") => {
            let ty = &name.following()[1..];
            ty.first()
                .filter(|it| it.kind != Kind::Word || it.text.starts_with(char::is_uppercase))
                .map(|_| of_type(ty))
        }
        ("let" | "mut", "=") => Some(match name.until(&[";"]) {
            [.., method, _] if method.text == BOXED_SLICE => Some(true),
            [_, constructor, _, _] if constructor.text == "vec" => Some(false),
            [_, ty, _, _, _] => of_type(std::slice::from_ref(ty)),
            _ => None,
        }),
        _ => None,
    }
}
