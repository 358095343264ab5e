//! The lints to allow round the dependencies, so that none of them is an error for the judge.

use super::edits::Edits;
use super::selected::Selected;

use crate::bundle::program::{ItemId, ItemKind, Program};
use crate::bundle::sources::Tokens;
use crate::toolchain::crate_graph::CrateId;
use std::collections::BTreeSet;

pub fn allowed_lints<'a>(bundle: &Selected<'a>) -> BTreeSet<&'a str> {
    let program = bundle.program;
    let mut lints = BTreeSet::from(["warnings"]);
    for &(krate, _) in &bundle.placement.inlined {
        lints.extend(allowed_by_manifest(program, krate));
    }
    for item in bundle.dependency_items() {
        lints.extend(capped_lints(program, item).map(|lint| -> &str { lint }));
    }
    lints
}

/// The judge sees no manifest, so the solution's `[lints]` go into its text.
pub fn carry_manifest_lints(bundle: &Selected, edits: &mut Edits) {
    let program = bundle.program;
    let lints: Vec<&str> = allowed_by_manifest(program, program.graph.root).collect();
    if !lints.is_empty() {
        let line = format!("#![allow({})]\n", lints.join(", "));
        edits.write(program[bundle.placement.solution].source, 0..0, line);
    }
}

fn allowed_by_manifest(program: &Program, krate: CrateId) -> impl Iterator<Item = &str> {
    let allowed = program.graph[krate]
        .allowed_lints
        .iter()
        .map(String::as_str);
    allowed.filter(|&it| program.denied_lints.contains(it))
}

/// The deny-by-default lints that `id` could trip. They are newer than many crates, and Cargo caps
/// them for published ones.
fn capped_lints(program: &Program, id: ItemId) -> impl Iterator<Item = &'static str> {
    let item = &program[id];
    let has_code = matches!(item.kind, ItemKind::Function { .. } | ItemKind::Value);
    let text = if has_code {
        &program.tokens_of(id)[item.span.clone()]
    } else {
        &[]
    };
    let holds = |first: &str, second: &str| {
        text.windows(2)
            .any(|pair| (pair[0].text, pair[1].text) == (first, second))
    };
    let is_unsafe = text.iter().any(|token| token.text == "unsafe");
    let is_associated_constant = matches!(item.kind, ItemKind::Value) && item.container.is_some();
    let expansions = item
        .invocation()
        .filter(|call| !call.is_item)
        .into_iter()
        .flat_map(|call| &call.expansions);
    let mut outputs = expansions.map(|&source| program.sources.tokens(source));
    let is_lowercase_variant =
        matches!(item.kind, ItemKind::Variant) && item.name.starts_with(char::is_lowercase);
    let lints = [
        ("bindings_with_variant_name", is_lowercase_variant),
        ("dangerous_implicit_autorefs", is_unsafe && holds("(", "*")),
        (
            "elided_lifetimes_in_associated_constant",
            is_associated_constant && holds(":", "&"),
        ),
        (
            "invalid_null_arguments",
            is_unsafe && (holds("null", "(") || holds("null_mut", "(")),
        ),
        ("invalid_reference_casting", is_unsafe && holds("*", "mut")),
        (
            "never_type_fallback_flowing_into_unsafe",
            is_unsafe && holds("zeroed", "("),
        ),
        (
            "pub_use_of_private_extern_crate",
            matches!(item.kind, ItemKind::ExternCrate(_)),
        ),
        (
            "semicolon_in_expressions_from_macros",
            outputs.any(|output| output.before(output.len(), 1) == ";"),
        ),
        ("static_mut_refs", holds("static", "mut")),
    ];
    lints
        .into_iter()
        .filter_map(|(lint, applies)| applies.then_some(lint))
}
