//! The fixes that tokens alone decide. They reach macro bodies and code that is switched off too.

mod fragments;
mod names;
mod panics;
mod syntax;

pub use names::added_escapes;
pub use panics::{FORMAT_PREFIX, lone_message};
pub use syntax::{UNSAFE_ATTRIBUTES, holds_attributes, opens_block, parameters};

use super::Step;
use super::edits::Edit;
use super::tokens::{self, Token};
use crate::toolchain::crate_graph::Edition;

pub fn lift(tokens: &[Token], step: Step) -> Vec<Edit> {
    lift_where(tokens, step, |_| true)
}

/// Fixes only the tokens at whose offset `is_old` holds.
pub fn lift_where(tokens: &[Token], step: Step, is_old: impl Fn(usize) -> bool) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut own_macros = Vec::new();
    let mut has_ellipsis_matcher = false;
    tokens::walk(tokens, &mut |place| {
        if place.text(0) == "macro_rules" {
            own_macros.push(place.text(2).to_owned());
        }
        has_ellipsis_matcher |= place.text(0) == "..." && fragments::matcher_of(place).is_some();
    });
    tokens::walk(tokens, &mut |place| {
        // A macro call has the edition of the macro's name.
        let owner = place
            .called_macro()
            .and(place.get(-2))
            .filter(|_| place.kind(0) == Some(tokens::Kind::Group));
        if !is_old(owner.unwrap_or(place.token()).range.start) {
            return;
        }
        edits.extend(names::separate_prefix(place, step));
        edits.extend(names::escape_keyword(place, step));
        edits.extend(fragments::keep_meaning(place, step));
        if step.lifts_into(Edition::E2018) {
            edits.extend(syntax::name_parameters(place));
        }
        if step.lifts_into(Edition::E2021) {
            edits.extend(syntax::inclusive_range(place, has_ellipsis_matcher));
            edits.extend(syntax::mark_trait_object(place));
            edits.extend(syntax::borrow_array(place));
            edits.extend(panics::keep_message(place, &own_macros));
        }
        if step.lifts_into(Edition::E2024) {
            edits.extend(syntax::mark_unsafe(place));
            edits.extend(syntax::parenthesize_lone_tail(place));
        }
    });
    edits
}
