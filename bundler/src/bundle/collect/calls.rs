//! Expands a call of a `macro_rules` macro, and notes what the call needs.

use super::builder::Builder;
use super::context::Context;
use super::tasks::Call;
use crate::bundle::expand::macro_rules::Failure;
use crate::bundle::limits;
use crate::bundle::program::*;
use crate::bundle::resolve::MacroMeaning;
use crate::bundle::sources::{Name, SourceId, Tokens};
use crate::bundle::syntax::standard::is_missing_from_core;
use crate::toolchain::crate_graph::Edition;
use anyhow::Result;

/// Returns what each macro that `call` may mean makes of it.
pub fn expand(
    builder: &mut Builder,
    call: &Call,
    meaning: MacroMeaning,
    cx: &Context,
) -> Result<Vec<SourceId>> {
    let tokens = builder.tokens(cx);
    let mut must_inline = would_rival_std(builder, call, &meaning);
    let mut needs = meaning.via;
    let mut sources: Vec<SourceId> = Vec::new();
    let mut definitions: Vec<ItemId> = Vec::new();
    let mut needs_opaque_input = false;
    for &candidate in &meaning.macros {
        needs.push(candidate);
        refuse_escaped_keyword(builder, call, candidate, cx);
        let mark = builder.program.sources.new_mark();
        let definition = builder[candidate]
            .as_macro()
            .and_then(|it| it.definition.clone());
        match definition.map(|it| it.expand(&tokens[call.input.clone()], mark)) {
            Some(Ok(expansion)) => {
                let (tokens, reliance) = (expansion.tokens, expansion.reliance);
                needs.push(builder[candidate].children[expansion.rule]);
                needs_opaque_input |= reliance.on_opacity;
                must_inline |= reliance.on_edition_2024 && builder.graph.edition() < Edition::E2024;
                definitions.push(candidate);
                sources.push(builder.program.sources.add_expansion(tokens, call.origin)?);
            }
            Some(Err(Failure::TooLarge)) => {
                let (name, limit) = (call.name(), limits::TOKENS / 4);
                let message = format!("`{name}!` expands to more than {limit} tokens");
                return Err(builder.error(call.origin, message));
            }
            _ => {}
        }
    }
    let invocation = builder.invocation(call.item);
    (invocation.needs, invocation.supplier) = (needs, meaning.supplier);
    (invocation.definitions, invocation.needs_opaque_input) = (definitions, needs_opaque_input);
    if must_inline {
        invocation.must_inline = true;
        builder.inline_enclosing(cx.source);
    }
    if sources.is_empty() && !builder.is_conditional(call.item) {
        builder[call.item].follows_parent = true;
        let message = format!("no rule of `{}!` fits this call", call.name());
        builder.refuse(call.item, call.origin, message);
    }
    Ok(sources)
}

/// A `no_std` crate may get its own `println!` from a glob or from a macro. In the bundle it
/// also sees std's, and rustc lets neither hide the other.
fn would_rival_std(builder: &Builder, call: &Call, meaning: &MacroMeaning) -> bool {
    let program = &*builder.program;
    let is_glob = |&it: &ItemId| program[it].import().is_some_and(|import| import.is_glob);
    let is_generated = |&it: &ItemId| program.callers.contains_key(&program[it].source);
    program.crates[builder.krate.0].is_no_std
        && call.path.segments.len() == 1
        && is_missing_from_core(call.name())
        && (meaning.via.iter().any(is_glob) || meaning.macros.iter().any(is_generated))
}

/// A newer macro's `gen` matches an older caller's, but not the `r#gen` that this became.
fn refuse_escaped_keyword(builder: &mut Builder, call: &Call, definition: ItemId, cx: &Context) {
    let (program, tokens) = (&*builder.program, builder.tokens(cx));
    let (text, rules) = (program.tokens_of(definition), &program[definition].children);
    let matchers = || {
        rules
            .iter()
            .flat_map(|&it| text.inside(program[it].span.start))
    };
    let is_spelled =
        |name: Name| matchers().any(|at| text.text(at) == name && text.before(at, 1) != "$");
    let mut input = tokens[call.input.clone()].iter();
    if let Some(word) =
        input.find(|it| builder.program.escaped.contains(&it.origin) && is_spelled(it.name()))
    {
        let message = format!(
            "`{}` is a keyword in the bundle's edition, so this call may take another rule; rename it",
            word.name()
        );
        builder.doubt(call.item, word.origin, message);
    }
}
