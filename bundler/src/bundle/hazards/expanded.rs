//! Spells code with every macro call in it replaced by its output.

use crate::bundle::editions::RULE;
use crate::bundle::program::{ItemId, Program};
use crate::bundle::sources::{Origin, SourceId, Span, Token, Tokens};
use crate::toolchain::crate_graph::CrateId;
use std::collections::BTreeSet;

pub struct Calls<'a> {
    program: &'a Program,
    /// Those that have output, by their source and first token.
    by_place: BTreeSet<(SourceId, usize, ItemId)>,
}

/// The text is a macro's rule, with a block round the code.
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

impl<'a> Calls<'a> {
    pub fn of(program: &'a Program) -> Self {
        let calls = program.callers.values();
        let by_place = calls
            .map(|&it| (program[it].source, program[it].span.start, it))
            .collect();
        Self { program, by_place }
    }

    /// Those that are in no other's output.
    pub fn outermost(&self) -> impl Iterator<Item = ItemId> {
        let is_written = |source| !self.program.callers.contains_key(source);
        (self.by_place.iter()).filter_map(move |(source, _, it)| is_written(source).then_some(*it))
    }

    pub fn expand_code(&self, krate: CrateId, source: SourceId, span: Span) -> Expanded {
        Expanded::by(|it| self.code(it, krate, (source, span), None))
    }

    pub fn expand_call(&self, call: ItemId) -> Expanded {
        Expanded::by(|it| self.call(it, self.program[call].krate, call, None))
    }

    fn code(
        &self,
        out: &mut Expanded,
        krate: CrateId,
        part: (SourceId, Span),
        call: Option<Origin>,
    ) {
        let (source, Span { start: mut at, end }) = part;
        let tokens = self.program.sources.tokens(source);
        let place = |at| (source, at, ItemId(0));
        for &(_, start, inner) in self.by_place.range(place(at)..place(end)) {
            if start >= at {
                out.push(&tokens[at..start], call);
                self.call(out, krate, inner, call);
                at = self.program[inner].span.end;
            }
        }
        out.push(&tokens[at..end.max(at)], call);
    }

    fn call(&self, out: &mut Expanded, krate: CrateId, id: ItemId, outer: Option<Origin>) {
        let (program, item) = (self.program, &self.program[id]);
        let own = (program.origin_of(id)).filter(|&it| program.author(it) == krate);
        let is_operand = matches!(program.tokens_of(id).text(item.span.end), "." | "?" | "[");
        out.text += if is_operand { "(" } else { "" };
        for &source in item.invocation().iter().flat_map(|it| &it.expansions) {
            let whole = 0..program.sources.tokens(source).len();
            self.code(out, krate, (source, whole), own.or(outer));
        }
        out.text += if is_operand { ")" } else { "" };
    }
}

impl Expanded {
    fn by(spell: impl FnOnce(&mut Self)) -> Self {
        let (text, tokens) = (format!("{}{{", RULE.0), Vec::new());
        let mut expanded = Self { text, tokens };
        spell(&mut expanded);
        expanded.text += &format!("}}{}", RULE.1);
        expanded
    }

    fn push(&mut self, tokens: &[Token], call: Option<Origin>) {
        for token in tokens {
            self.tokens.push(ExpandedToken {
                offset: self.text.len(),
                origin: token.origin,
                call,
            });
            self.text += token.text;
            self.text += if token.joint { "" } else { " " };
        }
    }
}
