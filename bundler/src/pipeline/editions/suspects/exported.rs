//! rustc's lints see an exported macro only where its own crate calls it. What would merely fail to
//! compile needs no warning, but these two would silently behave differently.

use super::super::survey::Survey;
use super::super::tokens::{self, Kind, Place, Token};
use super::super::{Hazard, Step};
use crate::toolchain::crate_graph::Edition;

pub fn hazards(file: &[Token], step: Step, survey: &Survey) -> Vec<Hazard> {
    let has_drops = survey.has_own_drop || survey.has_drop_above;
    let mut hazards = Vec::new();
    tokens::walk(file, &mut |place| {
        let message = match place.text(0) {
            "into_iter" if step.lifts_into(Edition::E2021) && is_called_on_name(place) => {
                "if this is called on an array, `into_iter` now yields values and not references; \
                 write `IntoIterator::into_iter(…)` or `.iter()`"
            }
            "if" if step.lifts_into(Edition::E2024)
                && has_drops
                && has_temporaries_and_else(place) =>
            {
                "edition 2024 drops this `if let`'s temporaries before the `else`; \
                 if that matters, write a `match` or bundle for edition 2021"
            }
            _ => return,
        };
        if place.ancestors().any(is_exported_macro) {
            hazards.push(Hazard::warning(
                place.token().range.start,
                message.to_owned(),
            ));
        }
    });
    hazards
}

fn is_called_on_name(method: &Place) -> bool {
    method.text(-1) == "." && method.kind(-2) == Some(Kind::Word)
}

fn has_temporaries_and_else(keyword: &Place) -> bool {
    if keyword.text(1) != "let" {
        return false;
    }
    let rest = &keyword.following()[keyword.until(&["="]).len()..];
    let value = tokens::before(rest, &["{"]);
    rest.get(value.len() + 1)
        .is_some_and(|it| it.text == "else")
        && value.iter().any(|it| matches!(it.text, "(" | "$"))
}

fn is_exported_macro(rules: &Place) -> bool {
    let header = rules.siblings[..rules.index].iter().rev();
    let mut attributes = header.take_while(|it| !matches!(it.text, ";" | "{"));
    rules.is_macro_definition()
        && attributes.any(|it| tokens::any(&it.children, &|it| it.text == "macro_export"))
}
