//! Chooses, for each live macro call, between keeping it as typed and printing its live output.
//!
//! A call that stays needs its macro, and everything that it expands to must compile.

use super::{Cause, Marker};
use crate::pipeline::macros::hygiene;
use crate::pipeline::program::{Change, Invocation, ItemId, ItemKind, Program};
use crate::pipeline::resolve::{Namespace, resolve};

impl Marker<'_> {
    pub(super) fn decide_calls(&mut self, shake: bool) {
        let program = self.program;
        let mut calls = std::mem::take(&mut self.undecided_calls);
        // Outer calls first.
        calls.sort_unstable();
        for &item in &calls {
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
                self.mark_whole(item, Cause::Root("it is live already"));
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

    fn should_inline(&self, item: ItemId, call: &Invocation, is_in_expansion: bool) -> bool {
        let program = self.program;
        if !call.is_item || call.expansions.len() != 1 || program.is_solution(program[item].krate) {
            return false;
        }
        let output = program.descendants(item);
        let is_dead = |&it: &ItemId| !self.live.contains(it) && program[it].invocation().is_none();
        let gains = output.iter().any(is_dead)
            || is_in_expansion && call.needs_opaque_input
            || is_mostly_disabled(program, item, &output);
        gains
            && output
                .iter()
                .all(|&it| !self.live.contains(it) || prints_faithfully(program, it, call))
    }
}

/// Whether `cfg`s turn off so much that the rest is shorter than the call, as with `cfg_if!`.
fn is_mostly_disabled(program: &Program, call: ItemId, output: &[ItemId]) -> bool {
    let patches = output.iter().flat_map(|&it| &program[it].patches);
    let is_leaf = |&&it: &&ItemId| {
        let is_direct = program[it]
            .parent
            .is_some_and(|parent| program[parent].invocation().is_some_and(|it| it.is_item));
        is_direct && program[it].invocation().is_none()
    };
    let printed: usize = output
        .iter()
        .filter(is_leaf)
        .map(|&it| program[it].span.len())
        .sum();
    patches
        .into_iter()
        .any(|patch| patch.change == Change::Remove)
        && printed < program[call].span.len()
}

/// Whether `item`, which `call` produced, means the same once it is plain text.
fn prints_faithfully(program: &Program, item: ItemId, call: &Invocation) -> bool {
    if !call.expansions.contains(&program[item].source) {
        return true;
    }
    match &program[item].kind {
        ItemKind::Invocation(inner) => inner.is_item || !inner.needs_opaque_input,
        ItemKind::Function { .. } | ItemKind::Value | ItemKind::Opaque => {
            let text = &program.tokens_of(item)[program[item].span.clone()];
            !hygiene::may_clash(&[text])
                || hygiene::clashes(&[text], &program.expansions_in(item)).is_empty()
        }
        _ => true,
    }
}
