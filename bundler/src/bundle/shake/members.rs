//! An index of impls and their members, which code uses without naming a path to them.

use super::headers::Header;
use crate::bundle::program::{ItemId, Program};
use crate::bundle::sources::Name;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Members {
    pub headers: BTreeMap<ItemId, Header>,
    /// The impls of each bundled trait.
    of_trait: FxHashMap<ItemId, Vec<ItemId>>,
    /// The impls, inherent or not, for each bundled type.
    of_type: FxHashMap<ItemId, Vec<ItemId>>,
    in_container: FxHashMap<(ItemId, Name), Vec<ItemId>>,
    names: FxHashSet<Name>,
}

impl Members {
    pub fn index(program: &Program) -> Self {
        let mut index = Self::default();
        for item in program.item_ids() {
            if let Some(header) = Header::of(program, item) {
                for &declaration in &header.traits {
                    index.of_trait.entry(declaration).or_default().push(item);
                }
                for &owner in &header.self_type {
                    index.of_type.entry(owner).or_default().push(item);
                }
                index.headers.insert(item, header);
            }
            let name = program[item].name;
            if let Some(container) = program[item].container.filter(|_| !name.is_empty()) {
                let namesakes = index.in_container.entry((container, name));
                namesakes.or_default().push(item);
                index.names.insert(name);
            }
        }
        index
    }

    pub fn has_name(&self, name: Name) -> bool {
        self.names.contains(name)
    }

    /// The members of a trait or impl that have this name: several where a `cfg` is open.
    pub fn named(&self, container: ItemId, name: Name) -> &[ItemId] {
        let found = self.in_container.get(&(container, name));
        found.map_or(&[], Vec::as_slice)
    }

    pub fn impls_of_trait(&self, declaration: ItemId) -> &[ItemId] {
        self.of_trait.get(&declaration).map_or(&[], Vec::as_slice)
    }

    pub fn impls_for_type(&self, owner: ItemId) -> impl Iterator<Item = (ItemId, &Header)> {
        let impls = self.of_type.get(&owner).into_iter().flatten();
        impls.map(|it| (*it, &self.headers[it]))
    }

    /// The header of the impl that `member` is in.
    pub fn header_over(&self, program: &Program, member: ItemId) -> Option<&Header> {
        self.headers.get(&program[member].container?)
    }

    /// The members of bundled traits that `member` implements.
    pub fn declarations(&self, program: &Program, member: ItemId) -> Vec<ItemId> {
        let header = self.header_over(program, member);
        let traits = header.into_iter().flat_map(|it| &it.traits);
        let declared = traits.flat_map(|&it| self.named(it, program[member].name));
        declared.copied().collect()
    }

    /// The members of impls that implement `declaration`, a member of a trait.
    pub fn implementations(&self, program: &Program, declaration: ItemId) -> Vec<ItemId> {
        let container = program[declaration].container.into_iter();
        let impls = container.flat_map(|it| self.impls_of_trait(it));
        let members = impls.flat_map(|&it| self.named(it, program[declaration].name));
        members.copied().collect()
    }

    /// What a keep marker on `item` keeps: all that it holds, and a type's methods.
    pub fn kept_with(&self, program: &Program, item: ItemId) -> Vec<ItemId> {
        let impls = self.impls_for_type(item);
        let inherent = impls.filter_map(|(it, header)| header.trait_name.is_none().then_some(it));
        let wholes = std::iter::once(item).chain(inherent);
        wholes.flat_map(|it| program.descendants(it)).collect()
    }
}
