//! Marks the graph from its roots, and remembers why.

use super::graph::Graph;
use super::liveness::{Cause, Liveness};
use super::node::{Node, body_of};
use super::rules::Rule;
use crate::bundle::program::{Extern, ItemId, ItemKind, Program, Root};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Items and bodies that the program is known not to use. No guess keeps them.
pub type Withheld = FxHashSet<Node>;

#[derive(Clone)]
pub struct Marker<'a> {
    graph: &'a Graph<'a>,
    withheld: &'a Withheld,
    pub live: Liveness,
    /// The marked nodes that are not items, each with the item whose code it belongs to.
    facts: FxHashMap<Node, ItemId>,
    /// Breadth first, so that `--why` shows a short chain.
    queue: VecDeque<Node>,
}

impl<'a> Marker<'a> {
    /// Has marked nothing.
    pub fn new(graph: &'a Graph<'a>, withheld: &'a Withheld) -> Self {
        Self {
            graph,
            withheld,
            live: Liveness {
                causes: vec![None; graph.program.items.len()],
                passed_over: FxHashSet::default(),
            },
            facts: FxHashMap::default(),
            queue: VecDeque::new(),
        }
    }

    /// Has marked all that the solution reaches.
    pub fn from_solution(graph: &'a Graph<'a>, withheld: &'a Withheld) -> Self {
        let (program, mut marker) = (graph.program, Self::new(graph, withheld));
        for item in program.item_ids() {
            if program.is_solution(program[item].krate) {
                marker.keep_as_root(item, "it is part of the solution");
            }
        }
        for item in program.item_ids() {
            if program[item].has_keep_marker {
                marker.keep_as_root(item, "it is marked `ladder:keep`");
                for inner in graph.members.kept_with(program, item) {
                    marker.keep(inner, "is kept whole with", item);
                }
            } else if let Some(Root::Linker) = program[item].root {
                marker.keep_as_root(item, "the linker can reach it");
            }
        }
        for rule in graph.rules.unconditional() {
            let cause = Cause::Root("its trait and type are not known to be unused");
            marker.guess(rule.target, cause);
        }
        marker.settle();
        marker
    }

    pub fn program(&self) -> &'a Program {
        self.graph.program
    }

    /// Keeps `item` with its body, even if withheld. [`Self::settle`] then follows it.
    pub fn keep(&mut self, item: ItemId, relation: &'static str, other: ItemId) {
        self.mark_with_body(item, Cause::Link(relation, other));
    }

    pub fn keep_as_root(&mut self, item: ItemId, reason: &'static str) {
        self.mark_with_body(item, Cause::Root(reason));
    }

    /// Marks all that follows from what is marked. Returns whether there was anything to follow.
    pub fn settle(&mut self) -> bool {
        let has_work = !self.queue.is_empty();
        while !self.queue.is_empty() {
            while let Some(node) = self.queue.pop_front() {
                self.visit(node);
            }
            for (item, owner) in self.graph.inferable_impls(&|it| self.is_marked(it)) {
                self.guess(item, Cause::Link("may be chosen by inference for", owner));
            }
        }
        has_work
    }

    fn visit(&mut self, node: Node) {
        let (graph, user) = (self.graph, self.user_of(node));
        for edge in graph.edges(node).iter() {
            if !edge.guess.is_some_and(|it| self.passes_over(it)) {
                self.mark(edge.to, edge.relation, user);
            }
        }
        for rule in graph.rules.waiting_for(node) {
            self.apply(rule, node);
        }
    }

    fn apply(&mut self, rule: &Rule, trigger: Node) {
        let met = |any_of: &Vec<Node>| any_of.iter().copied().find(|&it| self.is_marked(it));
        if self.live.contains(rule.target) || !rule.conditions.iter().all(|it| met(it).is_some()) {
            return;
        }
        let last = rule.conditions.last().filter(|_| rule.is_told_by_last);
        let user = self.user_of(last.and_then(met).unwrap_or(trigger));
        self.guess(rule.target, Cause::Link(rule.relation, user));
    }

    fn is_marked(&self, node: Node) -> bool {
        match node {
            Node::Item(item) => self.live.contains(item),
            _ => self.facts.contains_key(&node),
        }
    }

    fn user_of(&self, marked: Node) -> ItemId {
        match marked {
            Node::Item(item) | Node::Body(item) => item,
            _ => self.facts[&marked],
        }
    }

    fn passes_over(&mut self, node: Node) -> bool {
        let is_withheld = self.withheld.contains(&node) && !self.is_marked(node);
        if is_withheld {
            self.live.passed_over.insert(node);
        }
        is_withheld
    }

    fn guess(&mut self, item: ItemId, cause: Cause) {
        if !self.passes_over(Node::Item(item)) {
            self.mark_item(item, cause);
        }
    }

    fn mark(&mut self, node: Node, relation: &'static str, user: ItemId) {
        if let Node::Item(item) = node {
            self.mark_item(item, Cause::Link(relation, user));
        } else if !self.is_marked(node) {
            self.facts.insert(node, user);
            self.live.passed_over.remove(&node);
            // It is no step of a chain, so it does not wait its turn.
            self.queue.push_front(node);
        }
    }

    fn mark_with_body(&mut self, item: ItemId, cause: Cause) {
        self.mark_item(item, cause);
        if self.live.contains(item) && body_of(self.program(), item).is_some() {
            self.mark(Node::Body(item), "", item);
        }
    }

    fn mark_item(&mut self, item: ItemId, cause: Cause) {
        if !self.live.contains(item) && !is_compile_time_only(self.program(), item) {
            self.live.causes[item.0 as usize] = Some(cause);
            self.queue.push_back(Node::Item(item));
        }
    }
}

/// Procedural macros, and what only leads to them, never reach the bundle.
fn is_compile_time_only(program: &Program, item: ItemId) -> bool {
    let is_provider = |krate| program.graph[krate].is_proc_macro;
    match &program[item].kind {
        &ItemKind::ExternCrate(Extern::Bundled(krate)) => is_provider(krate),
        ItemKind::Import(import) => {
            import.external.is_none()
                && import
                    .targets
                    .iter()
                    .flatten()
                    .all(|&target| is_provider(program[target].krate))
        }
        ItemKind::Use => program[item]
            .children
            .iter()
            .all(|&leaf| is_compile_time_only(program, leaf)),
        _ => is_provider(program[item].krate),
    }
}
