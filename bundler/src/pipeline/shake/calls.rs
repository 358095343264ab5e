//! Chooses, for each live macro call, between keeping it as typed and printing its live output.
//!
//! A call that stays needs its macro, and everything that the macro still expands to must compile.

use super::{Cause, Marker};
use crate::pipeline::expand::macro_rules::hygiene;
use crate::pipeline::program::{Change, Invocation, ItemId, ItemKind, Program};
use crate::pipeline::resolve::{Namespace, resolve};
use crate::pipeline::sources::{Token, Tokens};

impl Marker<'_> {
    pub(super) fn decide_calls(&mut self, shake: bool) {
        let program = self.program;
        // An item that was cut from a rule must come back once any instance of it is live.
        self.live.trimmed.clear();
        for item in std::mem::take(&mut self.trimmed_items) {
            self.keep_output(item);
        }
        let mut calls = std::mem::take(&mut self.undecided_calls);
        // Outer calls first.
        calls.sort_unstable();
        for item in calls {
            let Some(call) = program[item].invocation().filter(|call| !call.must_inline) else {
                continue;
            };
            let caller = program.callers.get(&program[item].source);
            let is_inside_typed =
                caller.is_some_and(|caller| self.live.typed_calls.contains(caller));
            if !is_inside_typed && shake && self.should_inline(item, call, caller.is_some()) {
                // More of its output may yet become live.
                self.undecided_calls.push(item);
                continue;
            }
            self.live.typed_calls.insert(item);
            if !is_inside_typed {
                program[item]
                    .children
                    .iter()
                    .for_each(|&child| self.keep_output(child));
            }
            self.mark_all(&call.needs, Cause::Link("is needed by the call", item));
            if let Some(path) = call.path.as_ref().filter(|path| path.segments.len() > 1) {
                self.mark_all(
                    &resolve(program, path, &[Namespace::Macro]).found.via,
                    Cause::Link("is on a path in", item),
                );
            }
        }
    }

    /// Keeps `item`, which a typed call produces, unless it can be cut from the macro.
    fn keep_output(&mut self, item: ItemId) {
        let program = self.program;
        if let Some(template) = self.templates.unused(item, &self.live) {
            self.live.trimmed.insert(template.clone());
            return self.trimmed_items.push(item);
        }
        if let Some(parent) = program[item].parent {
            self.mark(
                item,
                Cause::Link("comes from a macro call that stays as typed, with", parent),
            );
        }
        program[item]
            .children
            .iter()
            .for_each(|&child| self.keep_output(child));
    }

    fn should_inline(&self, item: ItemId, call: &Invocation, is_in_expansion: bool) -> bool {
        let program = self.program;
        if !call.is_item || call.expansions.len() != 1 || program.is_solution(program[item].krate) {
            return false;
        }
        let output = program.descendants(item);
        let gains = self.holds_waste(item)
            || is_in_expansion && call.needs_opaque_input
            || is_mostly_disabled(program, item, &output);
        gains
            && output
                .iter()
                .all(|&it| !self.live.contains(it) || prints_faithfully(program, it, call))
    }

    /// Whether keeping `item` as typed would keep dead code.
    fn holds_waste(&self, item: ItemId) -> bool {
        let is_dead = !self.live.contains(item);
        if is_dead && self.templates.unused(item, &self.live).is_some() {
            return false;
        }
        is_dead && self.program[item].invocation().is_none()
            || self.program[item]
                .children
                .iter()
                .any(|&it| self.holds_waste(it))
    }
}

/// Whether `cfg`s turn off so much that the rest is shorter than the call, as with `cfg_if!`.
fn is_mostly_disabled(program: &Program, call: ItemId, output: &[ItemId]) -> bool {
    let mut patches = output.iter().flat_map(|&it| &program[it].patches);
    let is_outermost = |&&it: &&ItemId| {
        let is_direct = program[it]
            .parent
            .is_some_and(|parent| program[parent].invocation().is_some_and(|it| it.is_item));
        is_direct && program[it].invocation().is_none()
    };
    let printed: usize = output
        .iter()
        .filter(is_outermost)
        .map(|&it| program[it].span.len())
        .sum();
    patches.any(|patch| patch.change == Change::Remove) && printed < program[call].span.len()
}

/// Whether `item`, which `call` produced, means the same once it is plain text.
fn prints_faithfully(program: &Program, item: ItemId, call: &Invocation) -> bool {
    if !call.expansions.contains(&program[item].source) {
        return true;
    }
    match &program[item].kind {
        ItemKind::Invocation(inner) => {
            (inner.is_item || !inner.needs_opaque_input) && !spells_fragment(program, item)
        }
        ItemKind::Function { .. } | ItemKind::Value | ItemKind::Opaque => {
            let text = &program.tokens_of(item)[program[item].span.clone()];
            !hygiene::may_clash(&[text])
                || hygiene::clashes(&[text], &program.expansions_in(item)).is_empty()
        }
        _ => true,
    }
}

/// `stringify!` spaces a fragment in its own way, unless that is all of its input.
fn spells_fragment(program: &Program, call: ItemId) -> bool {
    let tokens = program.tokens_of(call);
    let mut observed = program[call]
        .patches
        .iter()
        .filter(|it| it.change == Change::Preserve);
    observed.any(|it| {
        tokens[tokens.peel(it.span.clone())]
            .iter()
            .any(Token::is_invisible)
    })
}
