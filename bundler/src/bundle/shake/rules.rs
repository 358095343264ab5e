//! When impls and their members are kept. No path leads to them, so several facts must meet.
//!
//! - A trait impl lives when its trait and every bundled type in its header do.
//! - An inherent member lives when its type does and its name is mentioned.
//! - A bundled trait's member lives, in the trait and all live impls, when its name is mentioned
//!   where the trait is in scope or is a bound, or anywhere if the trait has objects.
//! - An impl of any other trait is kept whole, since std calls what the program never names.
//! - A default body lives while some live impl relies on it.

use super::headers::Header;
use super::members::Members;
use super::node::{Node, Reach};
use crate::bundle::program::{ItemId, ItemKind, Program};
use rustc_hash::FxHashMap;

pub struct Rule {
    pub target: ItemId,
    /// The target lives once some node of each list is marked.
    pub conditions: Vec<Vec<Node>>,
    pub relation: &'static str,
    /// `--why` names the last condition, rather than the one that was met last.
    pub is_told_by_last: bool,
}

#[derive(Default)]
pub struct Rules {
    all: Vec<Rule>,
    /// Positions in `all`.
    waiting: FxHashMap<Node, Vec<usize>>,
}

impl Rules {
    pub fn new(program: &Program, members: &Members) -> Self {
        // The judge expands macros that may hold anything.
        let has_unseen_code = !program.preinstalled.is_empty()
            || (program.items.iter()).any(|it| matches!(it.kind, ItemKind::Opaque));
        let mut rules = Self::default();
        for id in program.item_ids() {
            let item = &program[id];
            let rule = match (&item.kind, item.container) {
                (ItemKind::Impl { .. }, _) => for_impl(id, &members.headers[&id]),
                (ItemKind::DefaultBody, _) => for_default(program, members, id, has_unseen_code),
                (_, Some(container)) if !item.name.is_empty() => {
                    Some(for_member(program, members, id, container))
                }
                _ => None,
            };
            rule.into_iter().for_each(|rule| rules.add(rule));
        }
        rules
    }

    fn add(&mut self, mut rule: Rule) {
        rule.conditions.retain(|any_of| !any_of.is_empty());
        for &node in rule.conditions.iter().flatten() {
            self.waiting.entry(node).or_default().push(self.all.len());
        }
        self.all.push(rule);
    }

    pub fn waiting_for(&self, node: Node) -> impl Iterator<Item = &Rule> {
        let positions = self.waiting.get(&node).into_iter().flatten();
        positions.map(|&at| &self.all[at])
    }

    pub fn unconditional(&self) -> impl Iterator<Item = &Rule> {
        self.all.iter().filter(|rule| rule.conditions.is_empty())
    }
}

fn rule(target: ItemId, relation: &'static str, conditions: Vec<Vec<Node>>) -> Rule {
    Rule {
        target,
        conditions,
        relation,
        is_told_by_last: true,
    }
}

fn any_of(items: &[ItemId]) -> Vec<Node> {
    items.iter().copied().map(Node::Item).collect()
}

fn for_impl(id: ItemId, header: &Header) -> Option<Rule> {
    header.trait_name?;
    let types = header.conditions().map(|it| any_of(it));
    let gates = header.gates.iter().map(|&gate| vec![Node::Gate(gate)]);
    let conditions = types.chain(gates).collect();
    Some(match header.gates.is_empty() {
        false => rule(id, "is an impl that may be used by", conditions),
        true => Rule {
            is_told_by_last: false,
            ..rule(id, "is an impl that involves", conditions)
        },
    })
}

fn for_member(program: &Program, members: &Members, id: ItemId, container: ItemId) -> Rule {
    let item = &program[id];
    let named = |mut reaches: Vec<Reach>, mut conditions: Vec<Vec<Node>>| {
        reaches.extend(item.is_method().then_some(Reach::Method));
        let mentions = reaches.into_iter().map(|it| Node::Member(item.name, it));
        conditions.push(mentions.collect());
        rule(id, "has a name used in", conditions)
    };
    let whole = any_of(&[container]);
    match members.headers.get(&container) {
        Some(header) if header.trait_name.is_none() => {
            let types = &header.self_type;
            let mut reaches = vec![match types.is_empty() {
                true => Reach::Path,
                false => Reach::AnyType,
            }];
            reaches.extend(types.iter().copied().map(Reach::Type));
            named(reaches, vec![any_of(types)])
        }
        Some(header) => match members.declarations(program, id) {
            all if header.is_foreign || all.is_empty() => rule(id, "is part of", vec![whole]),
            all => rule(id, "implements", vec![whole, any_of(&all)]),
        },
        None if matches!(item.kind, ItemKind::Alias { .. }) => rule(id, "is part of", vec![whole]),
        None => named(
            vec![Reach::Path],
            vec![whole, vec![Node::Objects(container)]],
        ),
    }
}

fn for_default(
    program: &Program,
    members: &Members,
    body: ItemId,
    has_unseen_code: bool,
) -> Option<Rule> {
    let method = program[body].parent?;
    if has_unseen_code {
        return Some(rule(body, "is part of", vec![any_of(&[method])]));
    }
    let mut relying = members.impls_of_trait(program[method].container?).to_vec();
    relying.retain(|&it| {
        let mut own = members.named(it, program[method].name).iter();
        !own.any(|&member| program.is_certain_within(member, it))
    });
    let conditions = vec![any_of(&[method]), any_of(&relying)];
    (!relying.is_empty()).then(|| rule(body, "is not overridden in", conditions))
}
