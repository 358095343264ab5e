//! Before 2021, a `move` closure owned all of a variable; now it takes only the fields that it uses.
//! rustc's lint ignores an `Rc` among the others, but code that counts references can tell.

use super::super::survey::Survey;
use super::super::tokens::{self, Kind, Place, Token};
use super::super::{Hazard, Step};
use crate::toolchain::crate_graph::Edition;

const MESSAGE: &str = "since edition 2021 this closure takes only the fields that it uses, so an `Rc` \
                       in another is dropped at another time; if that matters, start it with `let _ = &variable;`";

pub fn hazards(file: &[Token], step: Step, survey: &Survey) -> Vec<Hazard> {
    let mut hazards = Vec::new();
    if step.lifts_into(Edition::E2021) && survey.counts_references {
        tokens::walk(file, &mut |place| {
            if place.text(0) == "move"
                && matches!(place.text(1), "|" | "||")
                && takes_only_fields(place.until(&[";"]))
            {
                hazards.push(Hazard::warning(
                    place.token().range.start,
                    MESSAGE.to_owned(),
                ));
            }
        });
    }
    hazards
}

/// Whether some name is only ever followed by a field. A parameter also stands alone, where it is declared.
fn takes_only_fields(closure: &[Token]) -> bool {
    let has_field = |it: &Place| it.text(1) == "." && !matches!(it.text(3), "(" | "::");
    let (mut in_part, mut whole) = (Vec::new(), Vec::new());
    tokens::walk(closure, &mut |place| {
        if place.kind(0) == Some(Kind::Word) && place.text(-1) != "." {
            let names = if has_field(place) {
                &mut in_part
            } else {
                &mut whole
            };
            names.push(place.text(0).to_owned());
        }
    });
    in_part.iter().any(|name| !whole.contains(name))
}
