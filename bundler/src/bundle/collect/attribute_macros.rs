//! Attributes that may be procedural macros. A judge cannot run those, so their output takes their place.

use super::attributes::{Attributes, Meta, spell_attributes};
use super::collector::Collector;
use super::context::Context;
use super::lints::is_for_tool;
use super::tasks::{Derive, Job, Outcome, Pressure, Task};
use crate::bundle::expand::procedural::text;
use crate::bundle::program::*;
use crate::bundle::resolve::resolve_macro;
use crate::bundle::sources::{Span, Token, Tokens};
use crate::bundle::syntax::Node;
use crate::bundle::syntax::attribute::{arguments, is_built_in};
use crate::bundle::syntax::cfg::conjunction;
use crate::bundle::syntax::paths::path_words;
use crate::toolchain::proc_macros::{Kind, Output};
use anyhow::Result;

impl Collector<'_, '_> {
    fn has_procedural_macros(&self) -> bool {
        self.view()
            .graph
            .crates
            .iter()
            .any(|krate| krate.is_proc_macro)
    }

    fn path_in(&mut self, span: &Span, cx: &Context) -> Result<Path> {
        let (global, words) = path_words(&self.tokens(cx), span.start);
        self.path(global, &words, None, cx)
    }

    pub(super) fn provider(
        &self,
        path: &Path,
        is_wanted: impl Fn(&Kind) -> bool,
    ) -> Option<ItemId> {
        let macros = resolve_macro(self.view(), path, None).macros;
        macros.into_iter().find(
            |&item| matches!(&self.view()[item].kind, ItemKind::ProcMacro(kind) if is_wanted(kind)),
        )
    }

    pub(super) fn may_have_attribute_macro(
        &mut self,
        attributes: &Attributes,
        cx: &Context,
    ) -> Result<bool> {
        let tokens = self.tokens(cx);
        let mut custom = custom_metas(&tokens, attributes).peekable();
        let is_candidate = custom.peek().is_some() && self.has_procedural_macros();
        custom.try_for_each(|meta| self.path_in(&meta.span, cx).map(drop))?;
        Ok(is_candidate)
    }

    pub(super) fn defer_annotated(&mut self, node: &Node, cx: &Context) {
        self.defer(Task::Annotated(node.clone()), cx);
    }

    /// Notes the attributes and derives of `item`, which stay unless they turn out to be ours.
    pub(super) fn attribute_mentions(
        &mut self,
        attributes: &Attributes,
        cx: &Context,
        item: ItemId,
    ) -> Result<()> {
        let tokens = self.tokens(cx);
        for meta in custom_metas(&tokens, attributes) {
            let path = self.path_in(&meta.span, cx)?;
            self.program()[item].mentions.push(Mention::Macro(path));
        }
        for meta in attributes.named(&tokens, "derive") {
            for name in tokens.split_commas(arguments(&tokens, &meta.span)) {
                let path = self.path_in(&tokens.peel(name.clone()), cx)?;
                if self.has_procedural_macros() {
                    let conditions = meta.conditions.clone();
                    self.defer(
                        Task::Derive(Derive {
                            subject: item,
                            path,
                            name,
                            conditions,
                        }),
                        cx,
                    );
                } else {
                    self.program()[item].mentions.push(Mention::Macro(path));
                }
            }
        }
        Ok(())
    }

    pub(super) fn try_annotated(
        &mut self,
        node: Node,
        pressure: Pressure,
        cx: &Context,
    ) -> Result<Outcome> {
        let tokens = self.tokens(cx);
        let attributes = self.attributes(node.span.start, false, cx);
        for meta in custom_metas(&tokens, &attributes) {
            let path = self.path_in(&meta.span, cx)?;
            let Some(provider) = self.provider(&path, |kind| *kind == Kind::Attribute) else {
                continue;
            };
            let item = self.add_output_holder(node.span.clone(), attributes.conditions.clone(), cx);
            let others = attributes
                .metas
                .iter()
                .filter(|other| other.span != meta.span);
            let input = spell_attributes(&tokens, others)
                + &text::print_as_typed(
                    &self.view().sources,
                    &tokens[attributes.end..node.span.end],
                );
            let (span, origin) = (node.span.clone(), tokens[meta.span.start].origin);
            let arguments = text::print_as_typed(
                &self.view().sources,
                &tokens[arguments(&tokens, &meta.span)],
            );
            let job = Job {
                provider,
                item,
                arguments,
                input,
                span,
                origin,
            };
            if meta.conditions.is_empty() {
                return Ok(Outcome::Run(job));
            }
            // The judge decides whether the attribute applies, so it gets the item both ways.
            let (condition, attribute) = (
                conjunction(&meta.conditions),
                text::print(&tokens[meta.span.clone()]),
            );
            let text = format!(
                "#[cfg({condition})]\n#[{attribute}]\n{0}\n#[cfg(not({condition}))]\n{0}",
                job.input
            );
            return self
                .read_output(
                    &job,
                    Output {
                        text,
                        ..Output::default()
                    },
                    cx,
                )
                .map(|()| Outcome::Done);
        }
        if pressure < Pressure::Conditional {
            return Ok(Outcome::Waiting(Task::Annotated(node)));
        }
        self.item(&node, attributes, cx).map(|()| Outcome::Done)
    }

    pub(super) fn add_output_holder(
        &mut self,
        span: Span,
        conditions: Vec<String>,
        cx: &Context,
    ) -> ItemId {
        let kind = ItemKind::Invocation(Box::new(Invocation {
            is_item: true,
            ..Invocation::default()
        }));
        let item = Item {
            conditions,
            ..self.blank(kind, span, cx)
        };
        self.program().add_item(item)
    }
}

/// The attributes that neither rustc nor a tool defines.
fn custom_metas<'a>(
    tokens: &'a [Token],
    attributes: &'a Attributes,
) -> impl Iterator<Item = &'a Meta> {
    let is_custom = |meta: &&Meta| {
        !meta.span.is_empty() && !is_built_in(meta.name(tokens)) && !is_for_tool(tokens, &meta.span)
    };
    attributes.metas.iter().filter(is_custom)
}
