//! Spells code with every macro call in it replaced by its output.

use crate::bundle::program::{ItemId, Program};
use crate::bundle::sources::{Origin, SourceId, Span, Tokens};
use crate::toolchain::crate_graph::CrateId;
use std::collections::BTreeMap;

/// The calls that have output, by their source and first token.
pub struct Calls(BTreeMap<(SourceId, usize), Vec<ItemId>>);

#[derive(Default)]
pub struct Expanded {
    pub text: String,
    pub tokens: Vec<ExpandedToken>,
}

#[derive(Clone, Copy)]
pub struct ExpandedToken {
    pub offset: usize,
    pub origin: Origin,
    /// The innermost call round it that the crate itself wrote.
    pub call: Option<Origin>,
}

impl Calls {
    pub fn of(program: &Program) -> Self {
        let mut calls: BTreeMap<_, Vec<ItemId>> = BTreeMap::new();
        for id in program.item_ids() {
            let item = &program[id];
            if item
                .invocation()
                .is_some_and(|it| !it.expansions.is_empty())
            {
                calls
                    .entry((item.source, item.span.start))
                    .or_default()
                    .push(id);
            }
        }
        Self(calls)
    }

    /// Those that are in no other's output.
    pub fn outermost(&self, program: &Program) -> impl Iterator<Item = ItemId> {
        let all = self.0.values().flatten().copied();
        all.filter(|&it| !program.callers.contains_key(&program[it].source))
    }
}

pub struct Speller<'a> {
    pub program: &'a Program,
    pub calls: &'a Calls,
    pub krate: CrateId,
    pub expanded: Expanded,
}

impl Speller<'_> {
    pub fn code(&mut self, source: SourceId, span: Span, call: Option<Origin>) {
        let (program, mut at) = (self.program, span.start);
        let inner = self.calls.0.range((source, span.start)..(source, span.end));
        for &id in inner.flat_map(|it| it.1) {
            let Span { start, end } = program[id].span;
            if start >= at {
                self.tokens(source, at..start, call);
                self.call(id, call);
                at = end;
            }
        }
        self.tokens(source, at..span.end.max(at), call);
    }

    pub fn call(&mut self, id: ItemId, outer: Option<Origin>) {
        let (program, item) = (self.program, &self.program[id]);
        let own = program
            .origin_of(id)
            .filter(|&it| program.author(it) == self.krate);
        let tokens = program.tokens_of(id);
        let is_operand = matches!(tokens.text(item.span.end), "." | "?" | "[");
        self.expanded.text += if is_operand { "(" } else { "" };
        for &source in item.invocation().iter().flat_map(|it| &it.expansions) {
            self.code(
                source,
                0..program.sources.tokens(source).len(),
                own.or(outer),
            );
        }
        self.expanded.text += if is_operand { ")" } else { "" };
    }

    fn tokens(&mut self, source: SourceId, span: Span, call: Option<Origin>) {
        let Expanded { text, tokens } = &mut self.expanded;
        for token in &self.program.sources.tokens(source)[span] {
            let (offset, origin) = (text.len(), token.origin);
            tokens.push(ExpandedToken {
                offset,
                origin,
                call,
            });
            *text += token.text;
            *text += if token.joint { "" } else { " " };
        }
    }
}
