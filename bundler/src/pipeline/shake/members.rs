//! Impls and their members, which code uses without naming a path to them.
//!
//! - A trait impl lives when its trait and every bundled type in its header do.
//! - An inherent member lives when its type does and its name is mentioned.
//! - A bundled trait's member lives, in the trait and all live impls, when its name is mentioned
//!   where the trait is in scope or is a bound, or anywhere if the trait has objects.
//! - An impl of any other trait is kept whole, since std calls what the program never names.

use super::gates::Gates;
use super::headers::{AnyOf, Header, behind_alias};
use super::{Cause, Marker};
use crate::pipeline::program::{ItemId, ItemKind, Program, ScopeId};
use crate::pipeline::resolve::Member;
use crate::pipeline::sources::Name;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// How a name was mentioned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reach {
    /// `.name()`.
    Method,
    /// After any `::` that follows a type.
    Path,
    /// After a type that may be any.
    AnyType,
    Type(ItemId),
}

#[derive(Default)]
pub struct Members {
    pub headers: BTreeMap<ItemId, Header>,
    pub closed_gates: Gates,
    /// The impls that wait for each type or trait.
    dependants: FxHashMap<ItemId, Vec<ItemId>>,
    /// The inherent impls of each type.
    inherent: FxHashMap<ItemId, Vec<ItemId>>,
    of_container: FxHashMap<ItemId, Vec<ItemId>>,
    in_container: FxHashMap<(ItemId, Name), Vec<ItemId>>,
    /// Leaves out the members of trait impls, which follow the trait's.
    named: FxHashMap<Name, Vec<ItemId>>,
    /// With the first item that mentioned it.
    mentioned: FxHashMap<(Name, Reach), ItemId>,
    /// The traits that live code may make `dyn` objects of.
    with_objects: FxHashSet<ItemId>,
}

impl Members {
    pub fn index(program: &Program) -> Self {
        let mut index = Self::default();
        for item in program.item_ids() {
            if let Some(header) = Header::of(program, item) {
                let waiting = if header.trait_name.is_some() {
                    &mut index.dependants
                } else {
                    &mut index.inherent
                };
                let awaited: Vec<&AnyOf> = match header.trait_name {
                    Some(_) => header
                        .conditions()
                        .chain(header.is_foreign.then_some(&header.traits))
                        .collect(),
                    None => vec![&header.self_type],
                };
                awaited
                    .into_iter()
                    .flatten()
                    .for_each(|&it| waiting.entry(it).or_default().push(item));
                header
                    .gates
                    .iter()
                    .for_each(|gate| index.closed_gates.entry(gate).or_default().push(item));
                index.headers.insert(item, header);
            }
            let name = program[item].name;
            if let Some(container) = program[item].container.filter(|_| !name.is_empty()) {
                index.of_container.entry(container).or_default().push(item);
                index
                    .in_container
                    .entry((container, name))
                    .or_default()
                    .push(item);
                if index
                    .headers
                    .get(&container)
                    .is_none_or(|header| header.trait_name.is_none())
                {
                    index.named.entry(name).or_default().push(item);
                }
            }
        }
        index
    }

    pub fn impls_of(&self, declaration: ItemId) -> Vec<ItemId> {
        let mut impls = cloned(&self.dependants, declaration);
        impls.retain(|it| self.headers[it].traits.contains(&declaration));
        impls
    }

    /// Those of the trait impls that wait for `item`.
    pub fn headers_naming(&self, item: ItemId) -> impl Iterator<Item = &Header> {
        self.dependants
            .get(&item)
            .into_iter()
            .flatten()
            .map(|it| &self.headers[it])
    }

    /// The members of the traits that `implementation` may be of.
    pub fn declared_for(&self, implementation: ItemId) -> Vec<ItemId> {
        let traits = self
            .headers
            .get(&implementation)
            .into_iter()
            .flat_map(|header| &header.traits);
        traits
            .flat_map(|&it| cloned(&self.of_container, it))
            .collect()
    }

    /// Whether the impl has this member whatever the judge's `cfg`s.
    pub fn always_defines(&self, program: &Program, implementation: ItemId, name: Name) -> bool {
        let is_certain = |&member: &ItemId| program.is_certain_within(member, implementation);
        cloned(&self.in_container, (implementation, name))
            .iter()
            .any(is_certain)
    }
}

fn cloned<K: std::hash::Hash + Eq>(map: &FxHashMap<K, Vec<ItemId>>, key: K) -> Vec<ItemId> {
    map.get(&key).cloned().unwrap_or_default()
}

impl Marker<'_> {
    pub(super) fn holds(&self, any_of: &AnyOf) -> bool {
        any_of.is_empty() || any_of.iter().any(|&item| self.live.contains(item))
    }

    pub(super) fn mark_unconditional_impls(&mut self) {
        let is_unconditional = |header: &Header| {
            header.trait_name.is_some()
                && header.conditions().all(Vec::is_empty)
                && header.gates.is_empty()
        };
        let impls = self
            .members
            .headers
            .iter()
            .filter(|(_, header)| is_unconditional(header));
        let impls: Vec<ItemId> = impls.map(|(&item, _)| item).collect();
        self.mark_all(
            &impls,
            Cause::Root("its trait and type are not known to be unused"),
        );
    }

    /// A marked type keeps its methods.
    pub(super) fn keep_members_of(&mut self, item: ItemId) {
        for inherent in cloned(&self.members.inherent, item) {
            self.mark_whole(inherent, Cause::Link("is kept whole with", item));
        }
    }

    /// Marks what was waiting for `item`, which has just become live.
    pub(super) fn revisit_dependants(&mut self, item: ItemId) {
        for dependant in cloned(&self.members.dependants, item) {
            self.check_impl(dependant, "is an impl that involves", item);
        }
        for container in cloned(&self.members.inherent, item)
            .into_iter()
            .chain([item])
        {
            cloned(&self.members.of_container, container)
                .into_iter()
                .for_each(|member| self.check_member(member));
        }
        if let Some(container) = self.program[item].container {
            self.align_with_trait(item, container);
        }
    }

    pub(super) fn check_impl(&mut self, item: ItemId, relation: &'static str, trigger: ItemId) {
        let header = &self.members.headers[&item];
        if header.conditions().all(|any_of| self.holds(any_of)) && self.are_gates_open(header) {
            self.mark(item, Cause::Link(relation, trigger));
        }
    }

    pub(super) fn are_gates_open(&self, header: &Header) -> bool {
        header
            .gates
            .iter()
            .all(|gate| !self.members.closed_gates.contains_key(gate))
    }

    /// A trait and its live impls have the same members.
    fn align_with_trait(&mut self, member: ItemId, container: ItemId) {
        let name = self.program[member].name;
        if let Some(header) = self.members.headers.get(&container) {
            for declaration in header.traits.clone() {
                let declared = cloned(&self.members.in_container, (declaration, name));
                self.mark_all(&declared, Cause::Link("is implemented by", member));
            }
            return;
        }
        for implementation in cloned(&self.members.dependants, container) {
            let implemented = cloned(&self.members.in_container, (implementation, name));
            implemented.into_iter().for_each(|it| self.check_member(it));
        }
    }

    fn check_member(&mut self, member: ItemId) {
        if let Some(cause) = self.cause_of_member(member) {
            self.mark(member, cause);
        }
    }

    fn cause_of_member(&self, member: ItemId) -> Option<Cause> {
        let item = &self.program[member];
        let (container, name) = (item.container?, item.name);
        let mentioned = |reach: Reach| {
            self.members
                .mentioned
                .get(&(name, reach))
                .map(|&user| Cause::Link("has a name used in", user))
        };
        let as_method = || mentioned(Reach::Method).filter(|_| item.is_method());
        let whole = Cause::Link("is part of", container);
        match self.members.headers.get(&container) {
            Some(header) if header.trait_name.is_none() => {
                let of_type = || {
                    header
                        .self_type
                        .iter()
                        .find_map(|&it| mentioned(Reach::Type(it)))
                };
                let by_path = mentioned(if header.self_type.is_empty() {
                    Reach::Path
                } else {
                    Reach::AnyType
                });
                by_path
                    .or_else(of_type)
                    .or_else(as_method)
                    .filter(|_| self.holds(&header.self_type))
            }
            _ if !self.live.contains(container) => None,
            Some(header) => {
                let in_traits = header
                    .traits
                    .iter()
                    .filter_map(|&it| self.members.in_container.get(&(it, name)));
                let mut declared = in_traits.flatten().peekable();
                if header.is_foreign || declared.peek().is_none() {
                    return Some(whole);
                }
                declared
                    .find(|&&it| self.live.contains(it))
                    .map(|&it| Cause::Link("implements", it))
            }
            None if matches!(item.kind, ItemKind::Alias { .. }) => Some(whole),
            None => mentioned(Reach::Path)
                .or_else(as_method)
                .filter(|_| self.members.with_objects.contains(&container)),
        }
    }

    pub(super) fn note_method(&mut self, name: Name, scope: ScopeId, user: ItemId) {
        self.open_gate(name, user);
        self.note(name, Reach::Method, user);
        self.keep_trait_members(name, true, scope, user);
    }

    pub(super) fn note_member(&mut self, member: Member, scope: ScopeId, user: ItemId) {
        let program = self.program;
        let (name, types) = match member {
            Member::Of(alias, name) if matches!(program[alias].kind, ItemKind::Alias { .. }) => {
                (name, Some(behind_alias(program, alias)))
            }
            Member::Of(owner, name) => (name, Some(vec![owner])),
            Member::OfSelf(name) => (name, self.self_type(user)),
            Member::OfUnknownType(name) => (name, Some(Vec::new())),
            Member::OfForeignType(name) => (name, None),
        };
        self.open_gate(name, user);
        self.note(name, Reach::Path, user);
        match types.as_deref() {
            Some([]) => self.note(name, Reach::AnyType, user),
            types => types
                .into_iter()
                .flatten()
                .for_each(|&it| self.note(name, Reach::Type(it), user)),
        }
        self.keep_trait_members(name, false, scope, user);
    }

    fn keep_trait_members(
        &mut self,
        name: Name,
        is_method_call: bool,
        scope: ScopeId,
        user: ItemId,
    ) {
        let mut traits = self.keep_traits_offering(name, is_method_call, scope, user);
        if self.traits.is_offered(name) {
            traits.extend(self.bounds.at(self.program, user).iter());
        }
        for member in traits
            .into_iter()
            .flat_map(|it| cloned(&self.members.in_container, (it, name)))
            .collect::<Vec<ItemId>>()
        {
            if !is_method_call || self.program[member].is_method() {
                self.mark(member, Cause::Link("has a name used in", user));
            }
        }
    }

    /// An object's methods can be called anywhere, with no import or bound.
    pub(super) fn note_trait_objects(&mut self, user: ItemId) {
        for &declaration in self.bounds.at(self.program, user).iter() {
            if self.members.with_objects.insert(declaration) {
                cloned(&self.members.of_container, declaration)
                    .into_iter()
                    .for_each(|member| self.check_member(member));
            }
        }
    }

    /// `None` in a trait, where `Self` is a parameter.
    fn self_type(&self, user: ItemId) -> Option<AnyOf> {
        for item in self.program.ancestors(user) {
            match self.program[item].kind {
                ItemKind::Impl { .. } => {
                    return Some(self.members.headers[&item].self_type.clone());
                }
                ItemKind::Struct { .. } | ItemKind::Enum(_) => return Some(vec![item]),
                ItemKind::Trait { .. } => return None,
                _ => {}
            }
        }
        Some(Vec::new())
    }

    fn note(&mut self, name: Name, reach: Reach, user: ItemId) {
        if !self.members.named.contains_key(name)
            || self.members.mentioned.contains_key(&(name, reach))
        {
            return;
        }
        self.members.mentioned.insert((name, reach), user);
        let members = match reach {
            Reach::Type(owner) => {
                let impls = cloned(&self.members.inherent, owner).into_iter();
                impls
                    .flat_map(|it| cloned(&self.members.in_container, (it, name)))
                    .collect()
            }
            _ => cloned(&self.members.named, name),
        };
        members
            .into_iter()
            .for_each(|member| self.check_member(member));
    }
}
