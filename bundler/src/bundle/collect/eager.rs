//! Works out the text of a file's or a variable's name, which macros may put together.

use super::builder::Builder;
use super::context::Context;
use super::paths::read_path;
use super::tasks::Call;
use super::textual_scope::TextualScope;
use crate::bundle::program::*;
use crate::bundle::resolve::resolve_macro;
use crate::bundle::sources::{Span, Tokens};
use crate::bundle::syntax::paths::path_words;
use crate::bundle::syntax::{literal, print};
use anyhow::Result;

/// The string that the expression at `span` stands for, or why that is not known.
pub fn text_of(
    builder: &mut Builder,
    textual: &TextualScope,
    span: Span,
    cx: &Context,
) -> Result<String, String> {
    let tokens = builder.tokens(cx);
    let span = tokens.peel(span);
    let written = print(&tokens[span.clone()]);
    let unknown = || format!("cannot work out the text `{written}`; write it as a literal");
    let last = tokens.trees(span.clone()).last();
    let Some(open) = last.filter(|&at| tokens.opens_macro_input(at)) else {
        let sign = if tokens.text(span.start) == "-" {
            "-"
        } else {
            ""
        };
        let value = literal::concatenated(written[sign.len()..].trim_start());
        return value
            .map(|value| sign.to_owned() + &value)
            .ok_or_else(unknown);
    };
    let (global, words) = path_words(&tokens, span.start);
    let call = Call {
        item: cx.owner,
        path: read_path(builder, global, &words, None, cx),
        input: tokens.inside(open),
        origin: tokens[span.start].origin,
    };
    let candidates = match textual.candidates(builder.program, &call) {
        (macros, _) if !macros.is_empty() => macros,
        _ => resolve_macro(builder.program, &call.path, None).macros,
    };
    match candidates[..] {
        [] => {}
        [definition] => {
            let inner = expansion(builder, &call, definition, cx).ok_or_else(unknown)?;
            let all = 0..builder.tokens(&inner).len();
            return text_of(builder, textual, all, &inner);
        }
        _ => return Err(unknown()),
    }
    let arguments = tokens.split_commas(call.input.clone());
    let mut values = arguments
        .into_iter()
        .map(|it| text_of(builder, textual, it, cx));
    match call.name() {
        "concat" => values.collect(),
        "stringify" => Ok(print(&tokens[tokens.peel(call.input)])),
        "env" => {
            let name = values.next().ok_or_else(unknown)??;
            let value = builder.configuration().krate.env.get(&name);
            value.cloned().ok_or_else(|| not_from_cargo(&name))
        }
        _ => Err(unknown()),
    }
}

/// The context of what `call` expands to. `None` if it does not expand, or does not stop.
fn expansion(
    builder: &mut Builder,
    call: &Call,
    definition: ItemId,
    cx: &Context,
) -> Option<Context> {
    let rules = builder[definition].as_macro()?.definition.clone();
    let rules = rules.filter(|_| cx.depth <= builder.recursion_limit())?;
    let mark = builder.program.sources.new_mark();
    let input = &builder.tokens(cx)[call.input.clone()];
    let tokens = rules.expand(input, mark).ok()?.tokens;
    let source = builder
        .program
        .sources
        .add_expansion(tokens, call.origin)
        .ok()?;
    Some(Context {
        source,
        depth: cx.depth + 1,
        ..cx.clone()
    })
}

pub fn not_from_cargo(variable: &str) -> String {
    format!(
        "the environment variable `{variable}` does not come from Cargo and may hold a secret, \
         so it is not written into a bundle; put its value in the source"
    )
}
