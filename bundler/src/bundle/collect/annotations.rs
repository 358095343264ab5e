//! Attributes and derives that may be procedural macros. A judge cannot run those, so the bundle has their output.

use super::attributes::{Meta, custom_metas, drop_attribute, read_attributes, spell_attributes};
use super::builder::Builder;
use super::context::Context;
use super::declarations::Declaration;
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
    let builder = &mut walker.builder;
    let tokens = builder.tokens(cx);
    let attributes = read_attributes(builder, node.span.start, false, cx);
    let found = custom_metas(&tokens, &attributes).find_map(|meta| {
        let path = path_in(builder, meta.span.start, cx);
        Some((meta, provider(builder, &path, |it| *it == Kind::Attribute)?))
    });
    let Some((meta, provider)) = found else {
        if pressure < Pressure::Conditional {
            return Ok(Attempt::Waiting(Task::Annotated(node)));
        }
        let node = &node;
        walker.item(&Declaration {
            node,
            attributes,
            cx,
        })?;
        return Ok(Attempt::Done);
    };
    let item = builder.add(ItemKind::call(None, true), node.span.clone(), cx);
    builder[item].conditions = attributes.conditions.clone();
    let as_typed = |span: Span| text::print_as_typed(&builder.program.sources, &tokens[span]);
    let others = attributes.metas.iter().filter(|it| it.span != meta.span);
    let job = Job {
        provider,
        item,
        arguments: as_typed(arguments(&tokens, &meta.span)),
        input: spell_attributes(&tokens, others) + &as_typed(attributes.end..node.span.end),
        span: node.span,
        origin: tokens[meta.span.start].origin,
    };
    if meta.conditions.is_empty() {
        return Ok(Attempt::Run(job));
    }
    // The judge decides whether the attribute applies, so it gets the item both ways.
    let (condition, input) = (conjunction(&meta.conditions), &job.input);
    let attribute = text::print(&tokens[meta.span.clone()]);
    let output = Output {
        text: format!(
            "#[cfg({condition})]\n#[{attribute}]\n{input}\n#[cfg(not({condition}))]\n{input}"
        ),
        ..Output::default()
    };
    read_output(walker, &job, &output, cx).map(|()| Attempt::Done)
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
        builder[subject].mentions.push(Mention::Macro(derive.path));
        return Attempt::Done;
    };
    let (tokens, span) = (builder.tokens(cx), builder[subject].span.clone());
    let origin = tokens[derive.name.start].origin;
    let on_subject = cx.owned_by(subject);
    let input = derive_input(builder, provider, derive.name.start, &on_subject);
    remove_derive(builder, derive.name, &on_subject);
    let item = builder.add(ItemKind::call(None, true), span.end..span.end, cx);
    builder[item].conditions = [builder[subject].conditions.clone(), derive.conditions].concat();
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
    macros
        .into_iter()
        .find(|&item| matches!(&builder[item].kind, ItemKind::ProcMacro(kind) if is_wanted(kind)))
}

/// The text of `cx.owner` as the derive at `name` sees it: `cfg`s applied, and earlier derives gone.
/// Also drops the provider's helper attributes.
fn derive_input(builder: &mut Builder, provider: ItemId, name: usize, cx: &Context) -> String {
    let (tokens, subject) = (builder.tokens(cx), &builder[cx.owner]);
    let removals = (subject.patches.iter()).filter(|it| it.change == Change::Remove);
    let removed: Vec<Span> = removals.map(|it| it.span.clone()).collect();
    let span = subject.span.clone();
    let helpers = match &builder[provider].kind {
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
                builder.refuse(cx.owner, tokens[name].origin, message);
            }
            let is_seen = |meta: &&Meta| meta.name(&tokens) != "derive" || meta.span.start > name;
            input += &spell_attributes(&tokens, attributes.metas.iter().filter(is_seen));
            let is_helper = |meta: &&Meta| helpers.iter().any(|it| it == meta.name(&tokens));
            for meta in attributes.metas.iter().filter(is_helper) {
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
