//! What holds for a whole crate, and changes its reach once all crates are one.

use super::attributes::Attributes;
use super::collector::Collector;
use super::context::Context;
use super::lints::lints_of_macro_output;
use crate::bundle::limits;
use crate::bundle::program::{Change, Extern, ItemKind, Need, Patch};
use crate::bundle::sources::{Name, Token, Tokens};
use crate::bundle::syntax::attribute::arguments;
use crate::bundle::syntax::literal;
use rustc_hash::FxHashSet;

impl Collector<'_, '_> {
    pub(super) fn note_crate_attributes(&mut self, attributes: &Attributes, cx: &Context) {
        let tokens = self.tokens(cx);
        self.is_no_std = attributes.has(&tokens, "no_std");
        self.note_recursion_limit(attributes, cx);
        let features = attributes.named(&tokens, "feature");
        for meta in features.filter(|meta| meta.conditions.is_empty()) {
            for name in tokens.split_commas(arguments(&tokens, &meta.span)) {
                self.note_unstable_feature(&tokens[name.start], cx);
            }
        }
    }

    fn note_recursion_limit(&mut self, attributes: &Attributes, cx: &Context) {
        let tokens = self.tokens(cx);
        if let Some(meta) = attributes.named(&tokens, "recursion_limit").next() {
            let at = meta.span.end - 1;
            let limit =
                literal::string(tokens.text(at)).and_then(|text| text.parse::<usize>().ok());
            self.unit().recursion_limit = limit.map(|limit| (limit, at..at + 1));
        }
    }

    pub(super) fn recursion_limit(&self) -> usize {
        let own = self.view().crates[self.krate.0].recursion_limit.as_ref();
        own.map_or(limits::DEFAULT_RECURSION, |(limit, _)| *limit)
            .min(limits::RECURSION)
    }

    /// Only the bundle's root can turn one on, and that is the solution's to decide.
    fn note_unstable_feature(&mut self, name: &Token, cx: &Context) {
        if self.is_solution() {
            self.session.unstable_features.insert(name.text);
        } else if !self.session.unstable_features.contains(name.text) {
            let message = format!(
                "`#![feature({})]` is left out of the bundle, so code that needs it will not compile; \
                 if the judge has nightly Rust, put the same line at the top of the solution",
                name.text
            );
            self.warn_if_live(cx.owner, name.origin, message);
        }
    }

    /// Runs at the solution's root, once all crates are read.
    pub(super) fn reconcile_crates(&mut self, cx: &Context) {
        let program = self.view();
        let crates = program.crates.iter().zip(&program.graph.crates);
        let inlined = crates.filter(|(unit, krate)| unit.root.is_some() && !krate.is_proc_macro);
        if inlined.count() > 1 {
            self.restore_prelude(cx);
        }
        self.soften_lints_of_macros(cx);
        self.confine_to_platforms();
    }

    /// The libraries would inherit the solution's `no_std` and `no_implicit_prelude`.
    fn restore_prelude(&mut self, cx: &Context) {
        let (tokens, attributes) = (self.tokens(cx), self.attributes(0, true, cx));
        let has_std = self
            .unit()
            .extern_prelude
            .values()
            .any(|it| *it == Extern::Provided("std"));
        for meta in &attributes.metas {
            let name = meta.name(&tokens);
            if name == "no_implicit_prelude" || name == "no_std" && has_std {
                self.drop_attribute(meta, cx);
                self.warn_of_rival_traits(&tokens[meta.span.start], cx);
            }
        }
    }

    /// The prelude's names yield to the solution's, but the methods of its traits do not.
    fn warn_of_rival_traits(&mut self, attribute: &Token, cx: &Context) {
        let mut own = self.view().items.iter().filter(|it| it.krate == self.krate);
        if attribute.text == "no_implicit_prelude"
            && own.any(|it| matches!(it.kind, ItemKind::Trait { .. }))
        {
            let message = "the libraries need the prelude, so the bundle has it here too; a method of your traits \
                           that is named like one of the prelude's must be called as `Trait::method(…)`";
            self.warn_if_live(cx.owner, attribute.origin, message.to_owned());
        }
    }

    /// rustc spares the output of another crate's macro most lints. In the bundle it is the same crate.
    fn soften_lints_of_macros(&mut self, cx: &Context) {
        let program = self.view();
        let is_foreign = |token: &&Token| {
            let file = program.sources.file_of(token.origin);
            file.krate != self.krate || file.made_at.is_some()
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
            self.patch(cx, 0..0, Change::Replace(line), Need::Required);
        }
    }

    /// A crate that only another platform depends on may not compile, or link, on this one.
    fn confine_to_platforms(&mut self) {
        let (graph, program) = (self.session.graph, self.program());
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
}
