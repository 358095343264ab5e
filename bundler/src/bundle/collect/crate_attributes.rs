//! What holds for a whole crate, and changes its reach once all crates are one.

use super::attributes::{Attributes, drop_attribute, read_attributes};
use super::builder::Builder;
use super::context::Context;
use super::lints::lints_of_macro_output;
use crate::bundle::program::*;
use crate::bundle::sources::{Name, Origin, Token, Tokens};
use crate::bundle::syntax::attribute::arguments;
use crate::bundle::syntax::literal;
use rustc_hash::FxHashSet;

pub fn note_crate_attributes(builder: &mut Builder, attributes: &Attributes, cx: &Context) {
    let tokens = builder.tokens(cx);
    builder.facts().is_no_std = attributes.has(&tokens, "no_std");
    if let Some(meta) = attributes.named(&tokens, "recursion_limit").next() {
        let at = meta.span.end - 1;
        let limit = literal::string(tokens.text(at)).and_then(|text| text.parse::<usize>().ok());
        builder.facts().recursion_limit = limit.map(|limit| (limit, at..at + 1));
    }
    let features = attributes.named(&tokens, "feature");
    for meta in features.filter(|meta| meta.conditions.is_empty()) {
        for name in tokens.split_commas(arguments(&tokens, &meta.span)) {
            note_unstable_feature(builder, &tokens[name.start], cx);
        }
    }
}

/// Only the bundle's root can turn one on, and that is the solution's to decide.
fn note_unstable_feature(builder: &mut Builder, name: &Token, cx: &Context) {
    builder.facts().unstable_features.push(name.text);
    let solution = &builder.program.crates[builder.graph.root.0];
    if !solution.unstable_features.contains(&name.text) {
        let message = format!(
            "`#![feature({})]` cannot stand in a module of the bundle; \
                 if the judge has nightly Rust, put the same line at the top of the solution",
            name.text
        );
        builder.doubt(cx.owner, name.origin, message);
    }
}

/// Runs at the solution's root, once all crates are read.
pub fn reconcile_crates(builder: &mut Builder, cx: &Context) {
    let program = &*builder.program;
    let crates = program.crates.iter().zip(&program.graph.crates);
    let inlined = crates.filter(|(facts, krate)| facts.root.is_some() && !krate.is_proc_macro);
    if inlined.count() > 1 {
        restore_prelude(builder, cx);
    }
    soften_lints_of_macros(builder, cx);
    confine_to_platforms(builder);
}

/// The libraries would inherit the solution's `no_std` and `no_implicit_prelude`.
fn restore_prelude(builder: &mut Builder, cx: &Context) {
    let (tokens, attributes) = (builder.tokens(cx), read_attributes(builder, 0, true, cx));
    let has_std = builder
        .facts()
        .extern_prelude
        .values()
        .any(|it| *it == Extern::Provided("std"));
    for meta in &attributes.metas {
        let name = meta.name(&tokens);
        if name == "no_implicit_prelude" || name == "no_std" && has_std {
            drop_attribute(builder, meta, cx);
        }
        if name == "no_implicit_prelude" {
            refuse_rival_traits(builder, tokens[meta.span.start].origin, cx);
        }
    }
}

/// The prelude's names yield to the solution's, but the methods of its traits do not.
fn refuse_rival_traits(builder: &mut Builder, attribute: Origin, cx: &Context) {
    let program = &*builder.program;
    let is_of_trait = |it: &&Item| {
        it.container
            .is_some_and(|it| matches!(program[it].kind, ItemKind::Trait { .. }))
    };
    let members: FxHashSet<Name> = program
        .items
        .iter()
        .filter(is_of_trait)
        .map(|it| it.name)
        .collect();
    let own = program.items.iter().filter(|it| it.krate == builder.krate);
    let called = own
        .flat_map(|it| &it.mentions)
        .find_map(|mention| match mention {
            Mention::Method(name, _) => members.get(name),
            _ => None,
        });
    if let Some(name) = called {
        let message = format!(
            "the libraries need the prelude, and with it `.{name}(…)` may mean another trait's method; \
                 call it as `Trait::{name}(…)`"
        );
        builder.doubt(cx.owner, attribute, message);
    }
}

/// rustc spares the output of another crate's macro most lints. In the bundle it is the same crate.
fn soften_lints_of_macros(builder: &mut Builder, cx: &Context) {
    let program = &*builder.program;
    let is_foreign = |token: &&Token| {
        let file = program.sources.file_of(token.origin);
        file.krate != builder.krate || file.made_at.is_some()
    };
    let has_mutable_static = || {
        let mut values = program
            .items
            .iter()
            .filter(|it| matches!(it.kind, ItemKind::Value));
        values.any(|it| program.sources.tokens(it.source).before(it.name_at, 1) == "mut")
    };
    let outputs = program.expansions_in(cx.owner).into_iter().flatten();
    let words: FxHashSet<Name> = outputs.filter(is_foreign).map(|it| it.text).collect();
    let lints = lints_of_macro_output(&words, has_mutable_static);
    if !lints.is_empty() {
        // It comes first, so that the solution's own `allow` still wins.
        let line = format!("#![warn({})]\n", lints.join(", "));
        builder.replace(cx, 0..0, line);
    }
}

/// A crate that only another platform depends on may not compile, or link, on this one.
fn confine_to_platforms(builder: &mut Builder) {
    let (graph, program) = (builder.graph, &mut *builder.program);
    for (id, krate) in graph.crates.iter().enumerate() {
        let (Some(root), Some(predicate)) = (program.crates[id].root, &krate.platforms) else {
            continue;
        };
        let source = program[root].source;
        program[root].conditions.push(predicate.clone());
        program[root].patches.push(Patch {
            source,
            span: 0..0,
            change: Change::Replace(format!("#![cfg({predicate})]\n")),
            need: Need::Required,
        });
    }
}
