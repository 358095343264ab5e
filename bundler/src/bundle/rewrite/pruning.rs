//! Removes dead items.

use super::edits::Edits;
use super::plan::Action;
use super::selected::Selected;
use crate::bundle::collect::lints::is_noise;
use crate::bundle::expand::macro_rules::Rule;
use crate::bundle::program::{ItemId, ItemKind, RulePart};
use crate::bundle::sources::{SourceId, Span, Tokens};
use crate::bundle::syntax::attribute::{attribute_at, attributes_from};

/// Removes the dead children of a live item.
pub fn prune(bundle: &Selected, edits: &mut Edits, id: ItemId) {
    let (program, item) = (bundle.program, &bundle.program[id]);
    let is_alternative = |child: ItemId| matches!(&program[child].kind, ItemKind::Module(module) if module.is_alternative);
    for &child in &item.children {
        if !bundle.live.contains(child) && !program[child].span.is_empty() && !is_alternative(child)
        {
            let is_body = matches!(program[child].kind, ItemKind::DefaultBody);
            let action = if is_body && bundle.selection.defaulted.contains(&id) {
                Action::text(bundle.stub)
            } else if is_body {
                Action::text(";")
            } else {
                Action::Remove
            };
            // In a typed call's output, it is one that `trim_rules` cuts out.
            edits.tidy(program[child].source, program[child].span.clone(), action);
        }
    }
    let Some(definition) = item.as_macro().and_then(|it| it.definition.as_ref()) else {
        return;
    };
    let rules = item.children.iter().zip(&definition.rules);
    let live_rules: Vec<&Rule> = rules
        .filter(|(rule, _)| bundle.live.contains(**rule))
        .map(|(_, rule)| rule)
        .collect();
    if live_rules.is_empty() {
        // It is imported but never called, and a macro needs a rule.
        let body = item.name_at + 1..item.span.end;
        edits.write(item.source, body, "{ () => {}; }");
    } else if !program.is_solution(item.krate) {
        live_rules
            .into_iter()
            .for_each(|rule| remove_noise(bundle, edits, id, rule));
    }
}

pub fn trim_rules(bundle: &Selected, edits: &mut Edits) {
    for rule_part in &bundle.selection.trimmed {
        edits.edit(rule_part.source, rule_part.span.clone(), Action::Remove);
    }
}

/// Cuts code that a `cfg` turns off out of the rule that holds it, if the rule spells the `cfg`.
pub fn trim_disabled(bundle: &Selected, edits: &mut Edits, expansion: SourceId, span: &Span) {
    let Some(RulePart { source, span }) = RulePart::of(bundle.program, expansion, span) else {
        return;
    };
    let tokens = bundle.program.sources.tokens(source);
    let head = attributes_from(tokens, span.start, false)
        .last()
        .map_or(span.start, |last| last.span.end);
    if head > span.start && (span.start..=head).all(|at| tokens.text(at) != "$") {
        edits.edit(source, span, Action::Remove);
    }
}

/// Removes docs and lint levels from what a rule expands to, unless another macro may read them.
fn remove_noise(bundle: &Selected, edits: &mut Edits, definition: ItemId, rule: &Rule) {
    let (source, tokens) = (
        bundle.program[definition].source,
        bundle.program.tokens_of(definition),
    );
    let mut at = rule.body.start;
    while at < rule.body.end {
        at = match attribute_at(tokens, at) {
            Some(attribute) => {
                let is_fixed = attribute.span.clone().all(|at| tokens.text(at) != "$");
                if is_fixed
                    && is_noise(
                        bundle.program,
                        bundle.program[definition].krate,
                        tokens,
                        &attribute.meta,
                    )
                {
                    edits.tidy(source, attribute.span.clone(), Action::RemoveAttribute);
                }
                attribute.span.end
            }
            None if tokens.opens_macro_input(at) => tokens.tree_end(at),
            None => at + 1,
        };
    }
}
