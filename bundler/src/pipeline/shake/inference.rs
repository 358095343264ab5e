//! rustc can infer a type that no live code names, when it appears in the only impl that fits:
//! `Marker` in `impl Default for Tree<Marker>`, or `Id` in `impl Index<Id> for Grid`.

use super::headers::{AnyOf, Header};
use super::{Cause, Marker};
use crate::pipeline::program::ItemId;
use crate::pipeline::sources::Name;
use rustc_hash::{FxHashMap, FxHashSet};

/// Types have these for many partners, and std's blanket impls keep inference from choosing one.
const CONVERSIONS: [Name; 9] = [
    "AsRef",
    "Borrow",
    "Extend",
    "From",
    "FromIterator",
    "Into",
    "PartialEq",
    "PartialOrd",
    "TryFrom",
];

const MAKERS: [Name; 5] = ["Default", "From", "FromIterator", "FromStr", "TryFrom"];

/// The impls of one trait for one bundled type, or of one bundled trait for all other types.
type Group = (Name, ItemId);

impl Marker<'_> {
    pub(super) fn revive_inferable_impls(&mut self) {
        let mut served: FxHashSet<Group> = FxHashSet::default();
        let mut candidates: Vec<(ItemId, Group)> = Vec::new();
        let mut rivals: FxHashMap<Group, usize> = FxHashMap::default();
        for (&item, header) in &self.members.headers {
            let Some(group) = self.group_of(header) else {
                continue;
            };

            if self.live.contains(item) {
                served.insert(group);
                served.extend(header.traits.iter().map(|&it| (group.0, it)));
            } else if !header.traits.is_empty() || self.may_supply_arguments(header, group.0) {
                candidates.push((item, group));
                *rivals.entry(group).or_default() += 1;
            }
        }
        for (item, group) in candidates {
            let header = &self.members.headers[&item];
            // Other bounds may choose among a bundled trait's impls for a bundled type.
            let is_all_bundled = !header.traits.is_empty() && !header.self_type.is_empty();
            if !served.contains(&group) && (rivals[&group] == 1 || is_all_bundled) {
                self.mark(item, Cause::Link("may be chosen by inference for", group.1));
            }
        }
    }

    /// A dead argument of std's trait can come only from such as `1.into()` or `Default::default()`.
    fn may_supply_arguments(&self, header: &Header, name: Name) -> bool {
        let is_conjurable = |&ty: &ItemId| {
            let item = &self.program[ty];
            let attributes = &self.program.tokens_of(ty)[item.span.start..item.head];
            let makes = |it: &Header| {
                it.self_type.contains(&ty) && it.trait_name.is_some_and(|it| MAKERS.contains(&it))
            };
            attributes.iter().any(|it| it.text == "Default")
                || self.members.headers_naming(ty).any(makes)
        };
        let is_supplied = |any_of: &AnyOf| {
            self.holds(any_of) || !CONVERSIONS.contains(&name) && any_of.iter().any(is_conjurable)
        };
        header.trait_arguments.iter().all(is_supplied)
    }

    fn group_of(&self, header: &Header) -> Option<Group> {
        let owners = if header.self_type.is_empty() {
            &header.traits
        } else {
            &header.self_type
        };
        let owner = owners.iter().copied().find(|&it| self.live.contains(it));
        let is_usable = self.holds(&header.traits) && self.are_gates_open(header);
        header.trait_name.zip(owner).filter(|_| is_usable)
    }
}
