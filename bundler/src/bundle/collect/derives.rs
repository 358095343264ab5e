//! Derive macros, which add items after the one that they read.

use super::attributes::{Meta, spell_attributes};
use super::collector::Collector;
use super::context::Context;
use super::tasks::{Derive, Job, Outcome, Pressure, Task};
use crate::bundle::expand::procedural::text;
use crate::bundle::program::*;
use crate::bundle::sources::{Span, Tokens};
use crate::bundle::syntax::attribute::attribute_at;
use crate::toolchain::proc_macros::Kind;
use anyhow::Result;

impl Collector<'_, '_> {
    pub(super) fn try_derive(
        &mut self,
        derive: Derive,
        pressure: Pressure,
        cx: &Context,
    ) -> Result<Outcome> {
        let subject = derive.subject;
        let Some(provider) =
            self.provider(&derive.path, |kind| matches!(kind, Kind::Derive { .. }))
        else {
            if pressure < Pressure::All {
                return Ok(Outcome::Waiting(Task::Derive(derive)));
            }
            self.program()[subject]
                .mentions
                .push(Mention::Macro(derive.path));
            return Ok(Outcome::Done);
        };
        let (tokens, span) = (self.tokens(cx), self.view()[subject].span.clone());
        let origin = tokens[derive.name.start].origin;
        let on_subject = Context {
            owner: subject,
            ..cx.clone()
        };
        let input = self.derive_input(provider, derive.name.start, &on_subject);
        self.remove_derive(derive.name, &on_subject);
        let conditions = [self.view()[subject].conditions.clone(), derive.conditions].concat();
        let item = self.add_output_holder(span.end..span.end, conditions, cx);
        Ok(Outcome::Run(Job {
            provider,
            item,
            arguments: String::new(),
            input,
            span,
            origin,
        }))
    }

    /// The text of `cx.owner` as the derive at `name` sees it: `cfg`s applied, and earlier derives gone.
    /// Also drops the provider's helper attributes.
    fn derive_input(&mut self, provider: ItemId, name: usize, cx: &Context) -> String {
        let (tokens, subject) = (self.tokens(cx), &self.view()[cx.owner]);
        let removals = subject
            .patches
            .iter()
            .filter(|patch| patch.change == Change::Remove);
        let (removed, span): (Vec<Span>, Span) = (
            removals.map(|it| it.span.clone()).collect(),
            subject.span.clone(),
        );
        let helpers = match &self.view()[provider].kind {
            ItemKind::ProcMacro(Kind::Derive { helpers }) => helpers.clone(),
            _ => Vec::new(),
        };
        let (mut input, mut at) = (String::new(), span.start);
        while at < span.end {
            if let Some(removed) = removed.iter().find(|removed| removed.start == at) {
                at = removed.end;
            } else if attribute_at(&tokens, at).is_some_and(|attribute| !attribute.is_inner) {
                let attributes = self.attributes(at, false, cx);
                if at > span.start && !attributes.conditions.is_empty() {
                    let message = "a derive macro cannot be run ahead of a `cfg` that the judge decides; put the `cfg` on the whole type";
                    self.refuse_if_live(cx.owner, tokens[name].origin, message.to_owned());
                }
                input += &spell_attributes(
                    &tokens,
                    attributes
                        .metas
                        .iter()
                        .filter(|meta| meta.name(&tokens) != "derive" || meta.span.start > name),
                );
                for meta in attributes
                    .metas
                    .iter()
                    .filter(|meta| helpers.iter().any(|it| it == meta.name(&tokens)))
                {
                    self.drop_attribute(meta, cx);
                }
                at = attributes.end;
            } else {
                input += &text::print(&tokens[at..=at]);
                at += 1;
            }
        }
        input
    }

    fn remove_derive(&mut self, name: Span, cx: &Context) {
        let tokens = self.tokens(cx);
        if (tokens.before(name.start, 1), tokens.text(name.end)) == ("(", ")") {
            return self.drop_attribute(
                &Meta {
                    span: name.start - 2..name.end + 1,
                    conditions: Vec::new(),
                },
                cx,
            );
        }
        let end = name.end + usize::from(tokens.text(name.end) == ",");
        self.patch(cx, name.start..end, Change::RemoveAttribute, Need::Required);
    }
}
