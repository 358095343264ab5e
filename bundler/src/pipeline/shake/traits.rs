//! A trait that no code names still matters when it is in scope and offers a member that is used.

use super::{Cause, Marker};
use crate::pipeline::program::{ItemId, ItemKind, Program, ScopeId};
use crate::pipeline::resolve::{Lookup, Namespace};
use crate::pipeline::sources::Name;
use rustc_hash::{FxHashMap, FxHashSet};

/// Each of std's stable traits, followed by its methods and constants.
const STANDARD_TRAITS: &str = include_str!("standard_traits.txt");

/// Stands for the members of a judge's preinstalled crates, which are unknown.
const ANY_MEMBER: Name = "";

#[derive(Default)]
pub struct TraitsInScope {
    /// By the member's name.
    offers: FxHashMap<Name, Vec<Offer>>,
    checked: FxHashSet<(ScopeId, Name, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Offer {
    /// A name under which the trait is bound somewhere.
    alias: Name,
    /// `None` for a trait from outside the bundle.
    declaration: Option<ItemId>,
    is_method: bool,
}

impl TraitsInScope {
    pub fn index(program: &Program) -> Self {
        let standard: FxHashMap<Name, Name> = STANDARD_TRAITS
            .lines()
            .filter_map(|line| line.split_once(' '))
            .collect();
        let mut offers: FxHashSet<(Name, Offer)> = FxHashSet::default();
        let mut aliases: FxHashMap<ItemId, FxHashSet<Name>> = FxHashMap::default();
        for item in program.item_ids() {
            let Some(import) = program[item].import().filter(|import| !import.is_glob) else {
                continue;
            };
            let alias = program[item].name;
            for &target in &import.targets[Namespace::Type as usize] {
                aliases.entry(target).or_default().insert(alias);
            }
            let Some(original) = import
                .external
                .filter(|name| name.starts_with(char::is_uppercase))
            else {
                continue;
            };
            let known = standard
                .get(original)
                .into_iter()
                .flat_map(|members| members.split(' '));
            let unknown = (!program.preinstalled.is_empty()).then_some(ANY_MEMBER);
            offers.extend(known.chain(unknown).map(|member| {
                (
                    member,
                    Offer {
                        alias,
                        declaration: None,
                        is_method: true,
                    },
                )
            }));
        }
        for member in &program.items {
            let Some(declaration) = member
                .container
                .filter(|&it| matches!(program[it].kind, ItemKind::Trait { .. }))
            else {
                continue;
            };
            let is_method = matches!(member.kind, ItemKind::Function { has_receiver: true });
            let name = if matches!(member.kind, ItemKind::Opaque) {
                ANY_MEMBER
            } else {
                member.name
            };
            let is_offered = !matches!(
                member.kind,
                ItemKind::Alias { .. } | ItemKind::Invocation(_)
            );
            let names = aliases
                .get(&declaration)
                .into_iter()
                .flatten()
                .chain([&program[declaration].name]);
            let offer = |&alias: &Name| {
                (
                    name,
                    Offer {
                        alias,
                        declaration: Some(declaration),
                        is_method: is_method || name == ANY_MEMBER,
                    },
                )
            };
            offers.extend(names.map(offer).filter(|_| is_offered));
        }
        let mut index = Self::default();
        offers
            .into_iter()
            .for_each(|(member, offer)| index.offers.entry(member).or_default().push(offer));
        index
    }

    pub fn is_offered(&self, member: Name) -> bool {
        self.offers.contains_key(member)
    }
}

impl Marker<'_> {
    /// Keeps the traits in `scope` that have a member of this name, and their imports.
    /// Returns the bundled ones, unless an earlier call has.
    pub(super) fn keep_traits_offering(
        &mut self,
        name: Name,
        is_method_call: bool,
        scope: ScopeId,
        user: ItemId,
    ) -> Vec<ItemId> {
        let program = self.program;
        let mut kept: Vec<ItemId> = Vec::new();
        self.keep_unknown_names(scope, user);
        for (outer, member) in program
            .lexical(scope)
            .flat_map(|outer| [(outer, name), (outer, ANY_MEMBER)])
        {
            if !self.traits.offers.contains_key(member)
                || !self.traits.checked.insert((outer, member, is_method_call))
            {
                continue;
            }
            for offer in self.traits.offers[member]
                .clone()
                .into_iter()
                .filter(|it| it.is_method || !is_method_call)
            {
                let mut lookup = Lookup::new(program, None);
                lookup.inside(outer, offer.alias, Namespace::Type, outer);
                let found = lookup.found;
                if offer
                    .declaration
                    .map_or(found.external.is_some(), |it| found.items.contains(&it))
                {
                    let cause = Cause::Link("is in scope, with a member that is named in", user);
                    self.mark_all(offer.declaration.as_slice(), cause);
                    self.mark_all(&found.via, cause);
                    kept.extend(offer.declaration);
                }
            }
        }
        kept
    }
}
