//! Removes dead items.

use super::plan::Action;
use super::planner::Planner;
use crate::bundle::collect::lints::is_noise;
use crate::bundle::expand::macro_rules::Rule;
use crate::bundle::program::{ItemId, ItemKind, Template};
use crate::bundle::sources::{SourceId, Span, Tokens};
use crate::bundle::syntax::attribute::{attribute_at, attributes_from};

impl Planner<'_> {
    /// Removes the dead children of a live item.
    pub(super) fn prune(&mut self, id: ItemId) {
        let (program, item) = (self.program, &self.program[id]);
        let is_alternative = |child: ItemId| matches!(&program[child].kind, ItemKind::Module(module) if module.is_alternative);
        for &child in &item.children {
            if !self.live.contains(child)
                && !program[child].span.is_empty()
                && !is_alternative(child)
            {
                let is_body = matches!(program[child].kind, ItemKind::DefaultBody);
                let action = if is_body && self.selection.defaulted.contains(&id) {
                    Action::text(self.stub)
                } else if is_body {
                    Action::text(";")
                } else {
                    Action::Remove
                };
                // In a typed call's output, it is one that `trim_rules` cuts out.
                self.tidy(program[child].source, program[child].span.clone(), action);
            }
        }
        let Some(definition) = item.as_macro().and_then(|it| it.definition.as_ref()) else {
            return;
        };
        let rules = item.children.iter().zip(&definition.rules);
        let live_rules: Vec<&Rule> = rules
            .filter(|(rule, _)| self.live.contains(**rule))
            .map(|(_, rule)| rule)
            .collect();
        if live_rules.is_empty() {
            // It is imported but never called, and a macro needs a rule.
            let body = item.name_at + 1..item.span.end;
            self.edit(item.source, body, Action::text("{ () => {}; }"));
        } else if !program.is_solution(item.krate) {
            live_rules
                .into_iter()
                .for_each(|rule| self.remove_noise(id, rule));
        }
    }

    pub(super) fn trim_rules(&mut self) {
        for template in &self.selection.trimmed {
            self.edit(template.source, template.span.clone(), Action::Remove);
        }
    }

    /// Cuts code that a `cfg` turns off out of the rule that holds it, if the rule spells the `cfg`.
    pub(super) fn trim_disabled(&mut self, expansion: SourceId, span: &Span) {
        let Some(Template { source, span }) = Template::of(self.program, expansion, span) else {
            return;
        };
        let tokens = self.program.sources.tokens(source);
        let head = attributes_from(tokens, span.start, false)
            .last()
            .map_or(span.start, |last| last.span.end);
        if head > span.start && (span.start..=head).all(|at| tokens.text(at) != "$") {
            self.edit(source, span, Action::Remove);
        }
    }

    /// Removes docs and lint levels from what a rule expands to, unless another macro may read them.
    fn remove_noise(&mut self, definition: ItemId, rule: &Rule) {
        let (source, tokens) = (
            self.program[definition].source,
            self.program.tokens_of(definition),
        );
        let mut at = rule.body.start;
        while at < rule.body.end {
            at = match attribute_at(tokens, at) {
                Some(attribute) => {
                    let is_fixed = attribute.span.clone().all(|at| tokens.text(at) != "$");
                    if is_fixed
                        && is_noise(
                            tokens,
                            &attribute.meta,
                            &self.program.graph[self.program[definition].krate],
                        )
                    {
                        self.tidy(source, attribute.span.clone(), Action::RemoveAttribute);
                    }
                    attribute.span.end
                }
                None if tokens.opens_macro_input(at) => tokens.tree_end(at),
                None => at + 1,
            };
        }
    }
}
