//! Attributes and derives that may be procedural macros. A judge cannot run those, so the bundle has their output.

use super::attributes::{Meta, custom_metas, drop_attribute, read_attributes, spell_attributes};
use super::builder::Builder;
use super::context::Context;
use super::paths::path_in;
use super::procedural::read_output;
use super::tasks::{Attempt, Derive, Job, Pressure, Task};
use super::walker::Walker;
use crate::bundle::expand::procedural::text;
use crate::bundle::program::*;
use crate::bundle::resolve::resolve_macro;
use crate::bundle::sources::{Span, Tokens};
use crate::bundle::syntax::Node;
use crate::bundle::syntax::attribute::{arguments, attribute_at};
use crate::bundle::syntax::cfg::conjunction;
use crate::toolchain::proc_macros::{Kind, Output};
use anyhow::Result;

pub fn try_annotated(
    walker: &mut Walker,
    node: Node,
    pressure: Pressure,
    cx: &Context,
) -> Result<Attempt> {
    let tokens = walker.builder.tokens(cx);
    let attributes = read_attributes(&walker.builder, node.span.start, false, cx);
    for meta in custom_metas(&tokens, &attributes) {
        let path = path_in(&mut walker.builder, &meta.span, cx);
        let Some(provider) = provider(&walker.builder, &path, |kind| *kind == Kind::Attribute)
        else {
            continue;
        };
        let item = add_output_holder(
            &mut walker.builder,
            node.span.clone(),
            attributes.conditions.clone(),
            cx,
        );
        let others = attributes
            .metas
            .iter()
            .filter(|other| other.span != meta.span);
        let input = spell_attributes(&tokens, others)
            + &text::print_as_typed(
                &walker.builder.program.sources,
                &tokens[attributes.end..node.span.end],
            );
        let (span, origin) = (node.span.clone(), tokens[meta.span.start].origin);
        let arguments = text::print_as_typed(
            &walker.builder.program.sources,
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
            return Ok(Attempt::Run(job));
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
        let output = Output {
            text,
            ..Output::default()
        };
        return read_output(walker, &job, &output, cx).map(|()| Attempt::Done);
    }
    if pressure < Pressure::Conditional {
        return Ok(Attempt::Waiting(Task::Annotated(node)));
    }
    walker.item(&node, attributes, cx).map(|()| Attempt::Done)
}

pub fn try_derive(
    builder: &mut Builder,
    derive: Derive,
    pressure: Pressure,
    cx: &Context,
) -> Attempt {
    let subject = derive.subject;
    let Some(provider) = provider(builder, &derive.path, |kind| {
        matches!(kind, Kind::Derive { .. })
    }) else {
        if pressure < Pressure::All {
            return Attempt::Waiting(Task::Derive(derive));
        }
        builder.program[subject]
            .mentions
            .push(Mention::Macro(derive.path));
        return Attempt::Done;
    };
    let (tokens, span) = (builder.tokens(cx), builder.program[subject].span.clone());
    let origin = tokens[derive.name.start].origin;
    let on_subject = cx.owned_by(subject);
    let input = derive_input(builder, provider, derive.name.start, &on_subject);
    remove_derive(builder, derive.name, &on_subject);
    let conditions = [
        builder.program[subject].conditions.clone(),
        derive.conditions,
    ]
    .concat();
    let item = add_output_holder(builder, span.end..span.end, conditions, cx);
    Attempt::Run(Job {
        provider,
        item,
        arguments: String::new(),
        input,
        span,
        origin,
    })
}

fn provider(builder: &Builder, path: &Path, is_wanted: impl Fn(&Kind) -> bool) -> Option<ItemId> {
    let macros = resolve_macro(builder.program, path, None).macros;
    macros.into_iter().find(
        |&item| matches!(&builder.program[item].kind, ItemKind::ProcMacro(kind) if is_wanted(kind)),
    )
}

fn add_output_holder(
    builder: &mut Builder,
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
        ..builder.blank(kind, span, cx)
    };
    builder.program.add_item(item)
}

/// The text of `cx.owner` as the derive at `name` sees it: `cfg`s applied, and earlier derives gone.
/// Also drops the provider's helper attributes.
fn derive_input(builder: &mut Builder, provider: ItemId, name: usize, cx: &Context) -> String {
    let (tokens, subject) = (builder.tokens(cx), &builder.program[cx.owner]);
    let removals = subject
        .patches
        .iter()
        .filter(|patch| patch.change == Change::Remove);
    let (removed, span): (Vec<Span>, Span) = (
        removals.map(|it| it.span.clone()).collect(),
        subject.span.clone(),
    );
    let helpers = match &builder.program[provider].kind {
        ItemKind::ProcMacro(Kind::Derive { helpers }) => helpers.clone(),
        _ => Vec::new(),
    };
    let (mut input, mut at) = (String::new(), span.start);
    while at < span.end {
        if let Some(removed) = removed.iter().find(|removed| removed.start == at) {
            at = removed.end;
        } else if attribute_at(&tokens, at).is_some_and(|attribute| !attribute.is_inner) {
            let attributes = read_attributes(builder, at, false, cx);
            if at > span.start && !attributes.conditions.is_empty() {
                let message = "a derive macro cannot be run ahead of a `cfg` that the judge decides; put the `cfg` on the whole type";
                builder.hazard(cx.owner, tokens[name].origin, Severity::Error, message);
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
                drop_attribute(builder, meta, cx);
            }
            at = attributes.end;
        } else {
            input += &text::print(&tokens[at..=at]);
            at += 1;
        }
    }
    input
}

fn remove_derive(builder: &mut Builder, name: Span, cx: &Context) {
    let tokens = builder.tokens(cx);
    if (tokens.before(name.start, 1), tokens.text(name.end)) == ("(", ")") {
        let (span, conditions) = (name.start - 2..name.end + 1, Vec::new());
        return drop_attribute(builder, &Meta { span, conditions }, cx);
    }
    let end = name.end + usize::from(tokens.text(name.end) == ",");
    builder.patch(cx, name.start..end, Change::RemoveAttribute, Need::Required);
}
