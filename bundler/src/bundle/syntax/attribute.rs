//! Attributes and visibilities, which stand before an item's keyword.

use crate::bundle::sources::{Kind, Span, Token, Tokens};
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

pub struct Attribute {
    pub span: Span,
    pub is_inner: bool,
    /// What stands between the brackets.
    pub meta: Span,
}

pub fn attribute_at(tokens: &[Token], at: usize) -> Option<Attribute> {
    let is_inner = tokens.text(at + 1) == "!";
    let open = at + 1 + usize::from(is_inner);
    (tokens.text(at) == "#" && tokens.text(open) == "[").then(|| Attribute {
        span: at..tokens.tree_end(open),
        is_inner,
        meta: tokens.peel(tokens.inside(open)),
    })
}

/// The inner or the outer attributes that follow one another from `at`.
pub fn attributes_from(
    tokens: &[Token],
    at: usize,
    inner: bool,
) -> impl Iterator<Item = Attribute> {
    std::iter::successors(attribute_at(tokens, at), |last| {
        attribute_at(tokens, last.span.end)
    })
    .take_while(move |attribute| attribute.is_inner == inner)
}

/// What stands in the parentheses of `name(…)`; nothing if there are none.
pub fn arguments(tokens: &[Token], meta: &Span) -> Span {
    let mut trees = tokens.trees(meta.clone());
    let open = trees.find(|&at| tokens.kind(at) == Some(Kind::Open));
    open.map_or(meta.end..meta.end, |open| tokens.inside(open))
}

/// The `pub` or `pub(…)` at `at`; empty if there is none.
pub fn visibility_at(tokens: &[Token], at: usize) -> Span {
    if tokens.text(at) != "pub" {
        return at..at;
    }
    // `pub (crate::A, B)` is a public field of a tuple type.
    let is_restricted = tokens.text(at + 1) == "("
        && match tokens.text(at + 2) {
            "crate" | "self" | "super" => tokens.text(at + 3) == ")",
            word => word == "in",
        };
    at..if is_restricted {
        tokens.tree_end(at + 1)
    } else {
        at + 1
    }
}

/// Attributes that rustc itself defines, and so no macro of this name can be imported plainly.
pub fn is_built_in(name: &str) -> bool {
    const NAMES: &str = "allow automatically_derived bench cfg cfg_attr cold collapse_debuginfo coverage \
        crate_name crate_type debugger_visualizer deny deprecated derive doc expect export_name feature \
        forbid global_allocator ignore inline instruction_set link link_name link_ordinal link_section \
        macro_export macro_use must_use naked no_builtins no_implicit_prelude no_link no_main no_mangle \
        no_std non_exhaustive optimize panic_handler path recursion_limit repr should_panic \
        target_feature test track_caller type_length_limit unsafe used warn windows_subsystem";
    static KNOWN: LazyLock<FxHashSet<&str>> = LazyLock::new(|| NAMES.split(' ').collect());
    KNOWN.contains(name)
}
