//! Works out the text of a file's or a variable's name, which macros may put together.

use super::collector::Collector;
use super::context::Context;
use super::tasks::Call;
use crate::bundle::program::ItemId;
use crate::bundle::resolve::resolve_macro;
use crate::bundle::sources::{Span, Tokens};
use crate::bundle::syntax::paths::path_words;
use crate::bundle::syntax::{literal, print};

impl Collector<'_, '_> {
    /// The string that the expression at `span` stands for, or why that is not known.
    pub(super) fn text_of(&mut self, span: Span, cx: &Context) -> Result<String, String> {
        let tokens = self.tokens(cx);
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
            path: (self.path(global, &words, None, cx)).map_err(|error| error.to_string())?,
            input: tokens.inside(open),
            origin: tokens[span.start].origin,
        };
        match self.candidates(&call)[..] {
            [] => {}
            [definition] => {
                return self
                    .text_of_expansion(&call, definition, cx)
                    .unwrap_or_else(|| Err(unknown()));
            }
            _ => return Err(unknown()),
        }
        let arguments = tokens.split_commas(call.input.clone());
        let mut values = arguments.into_iter().map(|it| self.text_of(it, cx));
        match call.name() {
            "concat" => values.collect(),
            "stringify" => Ok(print(&tokens[tokens.peel(call.input)])),
            "env" => {
                let name = values.next().ok_or_else(unknown)??;
                let value = self.configuration().krate.env.get(&name);
                value.cloned().ok_or_else(|| not_from_cargo(&name))
            }
            _ => Err(unknown()),
        }
    }

    fn candidates(&self, call: &Call) -> Vec<ItemId> {
        match self.textual_candidates(call) {
            (macros, _) if !macros.is_empty() => macros,
            _ => resolve_macro(self.view(), &call.path, None).macros,
        }
    }

    /// `None` if the call does not expand, or does not stop.
    fn text_of_expansion(
        &mut self,
        call: &Call,
        definition: ItemId,
        cx: &Context,
    ) -> Option<Result<String, String>> {
        let rules = self.view()[definition].as_macro()?.definition.clone();
        let rules = rules.filter(|_| cx.depth <= self.recursion_limit())?;
        self.session.expansions += 1;
        let input = &self.tokens(cx)[call.input.clone()];
        let tokens = rules.expand(input, self.session.expansions).ok()?.tokens;
        let all = 0..tokens.len();
        let inner = Context {
            source: self
                .program()
                .sources
                .add_expansion(tokens, call.origin)
                .ok()?,
            depth: cx.depth + 1,
            ..cx.clone()
        };
        Some(self.text_of(all, &inner))
    }
}

pub fn not_from_cargo(variable: &str) -> String {
    format!(
        "the environment variable `{variable}` does not come from Cargo and may hold a secret, \
         so it is not written into a bundle; put its value in the source"
    )
}
