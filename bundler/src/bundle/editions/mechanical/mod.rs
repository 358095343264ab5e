//! The fixes that tokens alone decide. They reach macro bodies and code that is switched off too.

mod fragments;
mod names;
mod panics;
mod syntax;
mod unsafety;

pub use names::added_escapes;
pub use syntax::pointer_before;

use super::code::Code;
use super::draft::TextEdit;
use super::migration::Migration;
use crate::bundle::sources::Tokens;
use crate::toolchain::crate_graph::Edition::{E2018, E2021, E2024};

/// Fixes only the tokens at whose offset `is_own` holds.
pub fn respell(code: &Code, migration: Migration, is_own: impl Fn(usize) -> bool) -> Vec<TextEdit> {
    if migration.lowers() {
        return (code.positions().flat_map(|at| unsafety::unmark(code, at))).collect();
    }
    let definitions = code.positions().filter(|&at| code.holds_rules(at));
    let own_macros: Vec<&str> = definitions.map(|at| code.before(at, 1)).collect();
    let is_ellipsis_matcher = |at| code.is_operator(at, "...") && code.matcher_of(at).is_some();
    let has_ellipsis_matcher = code.positions().any(is_ellipsis_matcher);
    let mut edits = Vec::new();
    for at in code.positions() {
        // A macro call has the edition of the macro's name.
        if !is_own(code.start(code.called_macro(at).map_or(at, |_| at - 2))) {
            continue;
        }
        edits.extend(names::separate_prefix(code, at, migration));
        edits.extend(names::escape_keyword(code, at, migration));
        edits.extend(fragments::keep_meaning(code, at, migration));
        if migration.lifts_into(E2018) {
            edits.extend(syntax::name_parameters(code, at));
        }
        if migration.lifts_into(E2021) {
            edits.extend(syntax::inclusive_range(code, at, has_ellipsis_matcher));
            edits.extend(syntax::mark_trait_object(code, at));
            edits.extend(syntax::borrow_array(code, at));
            edits.extend(panics::keep_message(code, at, &own_macros));
        }
        if migration.lifts_into(E2024) {
            edits.extend(unsafety::mark(code, at));
        }
    }
    edits
}
