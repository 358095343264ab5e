//! Removes dead items.

use super::{Action, Planner};
use crate::pipeline::collect::lints::is_noise;
use crate::pipeline::macros::Rule;
use crate::pipeline::program::{ItemId, ItemKind};
use crate::pipeline::sources::Tokens;
use crate::pipeline::syntax::attribute::attribute_at;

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
                self.edit(
                    program[child].source,
                    program[child].span.clone(),
                    Action::Remove,
                );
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
                    if is_fixed && is_noise(tokens, &attribute.meta) {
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
