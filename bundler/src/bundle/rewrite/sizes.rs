//! Estimates the bytes that code takes in the bundle, without printing it.

use crate::bundle::program::{ItemId, ItemKind, Program};
use crate::bundle::shake::Liveness;
use crate::bundle::sources::{SourceId, Span};
use crate::bundle::syntax::attribute::attribute_at;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;

pub struct Sizes<'a> {
    program: &'a Program,
    /// By source: the bytes before each token.
    offsets: RefCell<FxHashMap<SourceId, Vec<usize>>>,
}

impl<'a> Sizes<'a> {
    pub fn new(program: &'a Program) -> Self {
        let offsets = RefCell::default();
        Self { program, offsets }
    }

    /// Leaves out layout and doc comments.
    pub fn of(&self, source: SourceId, span: &Span) -> usize {
        let mut offsets = self.offsets.borrow_mut();
        let offsets = offsets.entry(source).or_insert_with(|| {
            let tokens = self.program.sources.tokens(source);
            let (mut offsets, mut doc_end) = (vec![0], 0);
            for (at, token) in tokens.iter().enumerate() {
                if token.is_doc {
                    doc_end = attribute_at(tokens, at).map_or(at, |it| it.span.end);
                }
                offsets.push(offsets[at] + if at < doc_end { 0 } else { token.text.len() });
            }
            offsets
        });
        offsets[span.end] - offsets[span.start]
    }

    pub fn as_typed(&self, item: ItemId) -> usize {
        self.of(self.program[item].source, &self.program[item].span)
    }

    /// All the files.
    pub fn unshaken(&self) -> usize {
        let files = self
            .program
            .items
            .iter()
            .filter_map(|item| match &item.kind {
                ItemKind::Module(module) => module.file,
                _ => None,
            });
        let whole = |file| self.of(file, &(0..self.program.sources.tokens(file).len()));
        files.map(whole).sum()
    }

    /// `id` with its live contents.
    pub fn printed(&self, id: ItemId, live: &Liveness, typed_calls: &FxHashSet<ItemId>) -> usize {
        let (program, item) = (self.program, &self.program[id]);
        if !live.contains(id) {
            return 0;
        } else if typed_calls.contains(&id) {
            return self.as_typed(id);
        }
        let children = || item.children.iter().copied();
        let own = if item.invocation().is_some() || item.parent.is_none() {
            0
        } else {
            let inside = children().filter(|&it| program[it].source == item.source);
            (self.as_typed(id)).saturating_sub(inside.map(|it| self.as_typed(it)).sum())
        };
        let inner = children().map(|it| self.printed(it, live, typed_calls));
        own + inner.sum::<usize>()
    }
}
