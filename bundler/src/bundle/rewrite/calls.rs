//! Chooses, for each live macro call, between keeping it as typed and printing its live output.
//!
//! A call that stays needs its macro, and everything that the macro still expands to must compile.
//! So the choice keeps more items, which may hold more calls.

use super::inlining::{can_inline, is_mostly_disabled};
use super::selection::Selection;
use super::sizes::Sizes;
use super::trimming::RuleParts;
use crate::bundle::program::{Invocation, ItemId, ItemKind, Program, RulePart};
use crate::bundle::resolve::{Namespace, resolve};
use crate::bundle::shake::Marker;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// Which calls to replace by their live output, where that means the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Expand {
    Never,
    /// Those with dead output, unless the bundle is smaller with that output kept.
    WhereShorter,
    /// All those with dead output, and those whose macro is longer than all its output.
    WhereWasteful,
    /// All those that make items.
    Always,
}

pub fn choose_calls(marker: Marker, expand: Expand) -> Selection {
    let program = marker.program();
    let is_call = |&it: &ItemId| program[it].invocation().is_some_and(|it| !it.must_inline);
    let rule_parts = RuleParts::index(program);
    let mut chooser = Chooser {
        program,
        rule_parts: &rule_parts,
        expand,
        marker,
        open_calls: program.item_ids().filter(is_call).collect(),
        typed_calls: FxHashSet::default(),
        trimmed: FxHashSet::default(),
        trimmed_items: Vec::new(),
        shorter_expanded: FxHashSet::default(),
    };
    if expand == Expand::WhereWasteful {
        chooser.find_shorter_outputs();
    }
    chooser.settle();
    if expand == Expand::WhereShorter {
        chooser.take_back_costly_expansions();
    }
    Selection {
        live: chooser.marker.live,
        typed_calls: chooser.typed_calls,
        trimmed: chooser.trimmed,
        shared_stubs: FxHashSet::default(),
        defaulted: FxHashSet::default(),
    }
}

#[derive(Clone)]
struct Chooser<'a> {
    program: &'a Program,
    rule_parts: &'a RuleParts,
    expand: Expand,
    marker: Marker<'a>,
    /// Dead or expanded so far, outer calls first. More of their output may yet become live.
    open_calls: Vec<ItemId>,
    typed_calls: FxHashSet<ItemId>,
    trimmed: FxHashSet<RulePart>,
    /// The dead output of typed calls.
    trimmed_items: Vec<ItemId>,
    shorter_expanded: FxHashSet<ItemId>,
}

impl<'a> Chooser<'a> {
    fn settle(&mut self) {
        self.marker.settle();
        loop {
            // An item that was cut from a rule must come back once any instance of it is live.
            self.trimmed.clear();
            for item in std::mem::take(&mut self.trimmed_items) {
                self.keep_output(item);
            }
            let mut calls = std::mem::take(&mut self.open_calls);
            calls.retain(|&item| !self.decide(item));
            self.open_calls = calls;
            if !self.marker.settle() {
                return;
            }
        }
    }

    /// Returns whether the call stays as typed.
    fn decide(&mut self, item: ItemId) -> bool {
        let program = self.program;
        let call = program[item].invocation();
        let Some(call) = call.filter(|_| self.marker.live.contains(item)) else {
            return false;
        };
        let caller = program.callers.get(&program[item].source);
        if caller.is_some_and(|it| self.typed_calls.contains(it)) {
            self.keep_call(item);
        } else if self.typed_calls.contains(&item) || !self.should_expand(item, call) {
            self.keep_call(item);
            (program[item].children.iter()).for_each(|&child| self.keep_output(child));
        }
        self.typed_calls.contains(&item)
    }

    fn keep_call(&mut self, item: ItemId) {
        self.typed_calls.insert(item);
        let Some(call) = self.program[item].invocation() else {
            return;
        };
        for &need in &call.needs {
            self.marker.keep(need, "is needed by the call", item);
        }
        if let Some(path) = call.path.as_ref().filter(|path| path.segments.len() > 1) {
            for step in resolve(self.program, path, &[Namespace::Macro]).found.via {
                self.marker.keep(step, "is on a path in", item);
            }
        }
    }

    /// Keeps `item`, which a typed call produces, unless it can be cut from the macro.
    fn keep_output(&mut self, item: ItemId) {
        let program = self.program;
        if let Some(rule_part) = self.rule_parts.unused(item, &self.marker.live) {
            self.trimmed.insert(rule_part.clone());
            return self.trimmed_items.push(item);
        }
        if let Some(parent) = program[item].parent {
            let relation = "comes from a macro call that stays as typed, with";
            self.marker.keep(item, relation, parent);
        }
        (program[item].children.iter()).for_each(|&child| self.keep_output(child));
    }

    fn should_expand(&self, item: ItemId, call: &Invocation) -> bool {
        let program = self.program;
        let gains = || {
            self.expand == Expand::Always
                || self.shorter_expanded.contains(&item)
                || self.holds_waste(item)
                || call.needs_opaque_input && program.callers.contains_key(&program[item].source)
                || is_mostly_disabled(program, item)
        };
        self.expand != Expand::Never
            && call.is_item
            && call.expansions.len() == 1
            && !program.is_solution(program[item].krate)
            && gains()
            && can_inline(program, &self.marker.live, item, call)
    }

    /// Whether keeping `item` as typed would keep dead code.
    fn holds_waste(&self, item: ItemId) -> bool {
        let (live, kind) = (&self.marker.live, &self.program[item].kind);
        let is_dead = !live.contains(item);
        if is_dead && self.rule_parts.unused(item, live).is_some() {
            return false;
        }
        is_dead && !matches!(kind, ItemKind::Invocation(_))
            || live.is_stub(item)
            || (self.program[item].children.iter()).any(|&it| self.holds_waste(it))
    }

    /// The live ones.
    fn open_calls_by_rule(&self) -> BTreeMap<&'a [ItemId], Vec<ItemId>> {
        let mut by_rule: BTreeMap<&[ItemId], Vec<ItemId>> = BTreeMap::new();
        for &item in &self.open_calls {
            if let Some(call) = self.program[item].invocation()
                && self.marker.live.contains(item)
            {
                by_rule.entry(&call.needs).or_default().push(item);
            }
        }
        by_rule
    }

    /// Once the wasteful calls are expanded, too few may be left to be worth their macro.
    fn find_shorter_outputs(&mut self) {
        let (program, sizes) = (self.program, Sizes::new(self.program));
        for (needs, mut calls) in self.open_calls_by_rule() {
            calls.retain(|&it| !self.holds_waste(it));
            let rules = needs
                .iter()
                .filter(|&&it| matches!(program[it].kind, ItemKind::Rule));
            let typed: usize = rules.chain(&calls).map(|&it| sizes.as_typed(it)).sum();
            let outputs = calls.iter().flat_map(|&it| &program[it].children);
            let outputs = outputs.filter(|&&it| self.marker.live.contains(it));
            if outputs.map(|&it| sizes.as_typed(it)).sum::<usize>() < typed {
                self.shorter_expanded.extend(calls);
            }
        }
    }

    /// A macro that is called for many types may be shorter than its live output. What its dead
    /// output would keep is known only by trying.
    fn take_back_costly_expansions(&mut self) {
        let (program, sizes) = (self.program, Sizes::new(self.program));
        let mut total = None;
        for (needs, calls) in self.open_calls_by_rule() {
            let is_new_rule = |&&it: &&ItemId| {
                matches!(program[it].kind, ItemKind::Rule) && !self.marker.live.contains(it)
            };
            let typed = calls.iter().chain(needs.iter().filter(is_new_rule));
            let typed: usize = typed.map(|&it| sizes.as_typed(it)).sum();
            let expanded: usize = calls.iter().map(|&it| self.size_of(it, &sizes)).sum();
            if expanded <= typed {
                continue;
            }
            let mut trial = self.clone();
            trial.typed_calls.extend(calls);
            trial.settle();
            let size = trial.total_size(&sizes);
            let current = *total.get_or_insert_with(|| self.total_size(&sizes));
            // The estimate is rough, so a call that brings in much dead code must clearly win.
            let is_clear = size + (expanded - typed) / 2 < current;
            if is_clear || size < current && sizes.unshaken() < current {
                (*self, total) = (trial, Some(size));
            }
        }
    }

    fn size_of(&self, item: ItemId, sizes: &Sizes) -> usize {
        sizes.printed(item, &self.marker.live, &self.typed_calls)
    }

    fn total_size(&self, sizes: &Sizes) -> usize {
        let roots = self.program.crates.iter().filter_map(|facts| facts.root);
        let whole: usize = roots.map(|root| self.size_of(root, sizes)).sum();
        let cuts = self.trimmed.iter().map(|it| sizes.of(it.source, &it.span));
        whole.saturating_sub(cuts.sum())
    }
}
