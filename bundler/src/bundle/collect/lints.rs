//! Attributes that only steer warnings and documentation.

use crate::bundle::program::Program;
use crate::bundle::sources::{Name, Span, Token, Tokens};
use crate::bundle::syntax::literal;
use crate::toolchain::crate_graph::CrateId;
use rustc_hash::FxHashSet;

/// Deny-by-default lints that rustc spares another crate's macro, each with the tokens that its code
/// cannot do without: one from each group. To name a lint without need costs only its bytes.
const SPARED_IN_MACROS: [(&str, &[&str]); 15] = [
    ("binary_asm_labels", &["asm"]),
    ("bindings_with_variant_name", &["match"]),
    ("dangerous_implicit_autorefs", &["unsafe", "*"]),
    ("deref_nullptr", &["unsafe", "*", "null null_mut 0"]),
    ("enum_intrinsics_non_enums", &["discriminant"]),
    (
        "invalid_atomic_ordering",
        &["Acquire Release AcqRel Relaxed"],
    ),
    (
        "invalid_from_utf8_unchecked",
        &["from_utf8_unchecked from_utf8_unchecked_mut"],
    ),
    ("invalid_null_arguments", &["null null_mut"]),
    ("invalid_reference_casting", &["unsafe", "*"]),
    ("let_underscore_lock", &["let", "_", "lock read write"]),
    ("mutable_transmutes", &["transmute"]),
    ("named_asm_labels", &["asm"]),
    ("no_mangle_const_items", &["no_mangle"]),
    ("undropped_manually_drops", &["drop"]),
    ("useless_deprecated", &["deprecated"]),
];

/// The deny-by-default lints that a macro's output may trip, if the macro wrote only these `words`.
pub fn lints_of_macro_output(
    words: &FxHashSet<Name>,
    has_mutable_static: impl FnOnce() -> bool,
) -> Vec<&'static str> {
    let is_present = |group: &&str| group.split(' ').any(|it| words.contains(it));
    let possible = SPARED_IN_MACROS
        .iter()
        .filter(|(_, groups)| groups.iter().all(is_present));
    let mut lints: Vec<&str> = possible.map(|&(lint, _)| lint).collect();
    // Each number up to 127 fits every type.
    let is_large_number = |word: &&str| {
        word.starts_with(|it: char| it.is_ascii_digit())
            && literal::concatenated(word)
                .is_none_or(|it| it.parse::<f32>().is_ok_and(|it| it > 127.0))
    };
    lints.extend(
        words
            .iter()
            .any(is_large_number)
            .then_some("overflowing_literals"),
    );
    lints.extend((!words.is_empty() && has_mutable_static()).then_some("static_mut_refs"));
    lints
}

/// Whether `krate`, a dependency, behaves the same without this attribute.
pub fn is_noise(program: &Program, krate: CrateId, tokens: &[Token], meta: &Span) -> bool {
    match tokens.text(meta.start) {
        // A published crate needs it for calls from other crates, and a bundle has none.
        "inline" => meta.len() == 1 && !program.graph[krate].is_local,
        "doc" | "deny" | "forbid" | "warn" | "must_use" | "deprecated" => true,
        "automatically_derived" | "debugger_visualizer" | "collapse_debuginfo" => true,
        // `allow(warnings)` round the dependencies silences every other lint.
        "allow" | "expect" => !tokens[meta.clone()]
            .iter()
            .any(|token| program.denied_lints.contains(token.text)),
        _ => is_for_tool(tokens, meta),
    }
}

pub fn is_for_tool(tokens: &[Token], meta: &Span) -> bool {
    matches!(
        tokens.text(meta.start),
        "rustfmt" | "clippy" | "diagnostic" | "rust_analyzer"
    ) && tokens.text(meta.start + 1) == "::"
}
