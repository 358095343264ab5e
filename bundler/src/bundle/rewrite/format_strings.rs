//! Tells a format string, whose `{x}` names a variable, from a string that is only text.

use crate::bundle::program::{ItemId, Mention, Program};
use crate::bundle::sources::{Kind, Name, SourceId, Span, Tokens};
use crate::bundle::syntax::angles::Angles;
use anyhow::Result;

/// The macro calls inside one item, with those in their expansions.
pub struct FormatStrings<'a> {
    program: &'a Program,
    calls: Vec<ItemId>,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    as_format: bool,
    as_text: bool,
}

impl<'a> FormatStrings<'a> {
    pub fn within(program: &'a Program, item: ItemId) -> Self {
        let mut calls = program.descendants(item);
        calls.retain(|&it| program[it].invocation().is_some());
        Self { program, calls }
    }

    /// Whether the literal at `at` ends up as a format string.
    pub fn holds(&self, source: SourceId, at: usize) -> Result<bool> {
        let uses = self.uses(source, at);
        if uses.as_format && uses.as_text {
            let sources = &self.program.sources;
            let message = "this string is both text and a format string, and the variable in it \
                           must be renamed for the bundle; give that variable another name";
            return Err(sources.error(sources.tokens(source)[at].origin, message));
        }
        Ok(uses.as_format)
    }

    fn uses(&self, source: SourceId, at: usize) -> Uses {
        let program = self.program;
        let encloses =
            |&it: &ItemId| program[it].source == source && program[it].span.contains(&at);
        let enclosing = self.calls.iter().copied().filter(encloses);
        let innermost = enclosing.min_by_key(|&it| program[it].span.len());
        let expansions = innermost.and_then(|it| program[it].invocation());
        let expansions = expansions.map_or(&[][..], |call| &call.expansions);
        if expansions.is_empty() {
            let as_format = innermost.and_then(|it| self.format_argument(it)) == Some(at..at + 1);
            let as_text = !as_format;
            return Uses { as_format, as_text };
        }
        let literal = &program.sources.tokens(source)[at];
        let mut all = Uses::default();
        for &expansion in expansions {
            for (at, token) in program.sources.tokens(expansion).iter().enumerate() {
                if (token.origin, token.mark) == (literal.origin, literal.mark) {
                    let uses = self.uses(expansion, at);
                    all.as_format |= uses.as_format;
                    all.as_text |= uses.as_text;
                }
            }
        }
        all
    }

    /// For a call that the judge expands.
    fn format_argument(&self, call: ItemId) -> Option<Span> {
        let (item, tokens) = (&self.program[call], self.program.tokens_of(call));
        let Some(Mention::Macro(path)) = item.mentions.first() else {
            return None;
        };
        let input = (path.head..item.span.end).find(|&at| tokens.kind(at) == Some(Kind::Open))?;
        let arguments = tokens.split_expressions(tokens.inside(input));
        let mut arguments = arguments.into_iter().map(|it| tokens.peel(it));
        match format_position(path.segments.last()?) {
            Some(position) => arguments.nth(position),
            // A macro of the judge's own crates, such as `bail!`.
            None if self.is_from_judge(path.segments.last()?) => {
                arguments.find(|it| it.len() == 1 && tokens.text(it.start).ends_with('"'))
            }
            None => None,
        }
    }

    fn is_from_judge(&self, name: Name) -> bool {
        const TEXT_ONLY: [Name; 5] = ["concat", "dbg", "matches", "stringify", "vec"];
        !self.program.preinstalled.is_empty() && !TEXT_ONLY.contains(&name)
    }
}

/// Which argument of std's macro is its format string.
fn format_position(name: Name) -> Option<usize> {
    match name {
        "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" => Some(0),
        "panic" | "todo" | "unimplemented" | "unreachable" => Some(0),
        "write" | "writeln" | "assert" | "debug_assert" => Some(1),
        "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => Some(2),
        _ => None,
    }
}
