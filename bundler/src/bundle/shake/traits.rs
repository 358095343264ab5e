//! A trait that no code names still matters when it is in scope and offers a member that is used.

use crate::bundle::program::{ItemId, ItemKind, Program, ScopeId};
use crate::bundle::resolve::{Found, Lookup, Namespace};
use crate::bundle::sources::Name;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Each of std's stable traits, followed by its methods and constants.
const STANDARD_TRAITS: &str = include_str!("standard_traits.txt");

/// Stands for the members of a judge's preinstalled crates, which are unknown.
pub const ANY_MEMBER: Name = "";

/// Past this many candidates, it is quicker to list the traits that a scope can see.
const FEW: usize = 16;

#[derive(Default)]
pub struct TraitsInScope {
    /// By member: the names under which a trait that has it is bound somewhere.
    aliases: FxHashMap<Name, BTreeSet<Name>>,
    /// Those names, by the scope that binds them.
    bound_in: FxHashMap<ScopeId, Vec<Name>>,
    /// Whether each member of each bundled trait is a method.
    declared: FxHashMap<(ItemId, Name), bool>,
    /// The alias and member of each trait from outside the bundle.
    foreign: FxHashSet<(Name, Name)>,
}

impl TraitsInScope {
    pub fn index(program: &Program) -> Self {
        let mut index = Self::default();
        index.add_foreign(program);
        index.add_declared(program);
        let aliases: BTreeSet<Name> = index.aliases.values().flatten().copied().collect();
        for alias in aliases {
            for &scope in program.binders.get(alias).into_iter().flatten() {
                index.bound_in.entry(scope).or_default().push(alias);
            }
        }
        index
    }

    fn add_foreign(&mut self, program: &Program) {
        let standard: FxHashMap<Name, Name> = STANDARD_TRAITS
            .lines()
            .filter_map(|line| line.split_once(' '))
            .collect();
        let unknown = (!program.preinstalled.is_empty()).then_some(ANY_MEMBER);
        for item in &program.items {
            let original = item
                .import()
                .filter(|it| !it.is_glob)
                .and_then(|it| it.external);
            let Some(original) = original.filter(|name| name.starts_with(char::is_uppercase))
            else {
                continue;
            };
            let known = standard
                .get(original)
                .into_iter()
                .flat_map(|members| members.split(' '));
            for member in known.chain(unknown) {
                self.foreign.insert((item.name, member));
                self.aliases.entry(member).or_default().insert(item.name);
            }
        }
    }

    fn add_declared(&mut self, program: &Program) {
        let mut imported_as: FxHashMap<ItemId, BTreeSet<Name>> = FxHashMap::default();
        for item in &program.items {
            let named = item.import().filter(|it| !it.is_glob).into_iter();
            for &target in named.flat_map(|it| &it.targets[Namespace::Type as usize]) {
                imported_as.entry(target).or_default().insert(item.name);
            }
        }
        let is_trait = |&it: &ItemId| matches!(program[it].kind, ItemKind::Trait { .. });
        for member in &program.items {
            let Some(declaration) = member.container.filter(is_trait) else {
                continue;
            };
            let (name, is_method) = match member.kind {
                ItemKind::Alias { .. } | ItemKind::Invocation(_) => continue,
                ItemKind::Opaque => (ANY_MEMBER, true),
                ItemKind::Function { has_receiver, .. } => (member.name, has_receiver),
                _ => (member.name, false),
            };
            *self.declared.entry((declaration, name)).or_default() |= is_method;
            let aliases = self.aliases.entry(name).or_default();
            aliases.insert(program[declaration].name);
            aliases.extend(imported_as.get(&declaration).into_iter().flatten());
        }
    }

    pub fn is_offered(&self, member: Name) -> bool {
        self.aliases.contains_key(member)
    }

    /// The names that may bring a trait with this member into `scope`.
    fn candidates(&self, program: &Program, scope: ScopeId, member: Name) -> BTreeSet<Name> {
        let aliases = &self.aliases[member];
        if aliases.len() <= FEW {
            return aliases.clone();
        }
        let (mut pending, mut seen) = (vec![scope], FxHashSet::default());
        let mut visible = BTreeSet::new();
        while let Some(scope) = pending.pop() {
            if seen.insert(scope) {
                pending.extend(
                    program[scope]
                        .globs
                        .iter()
                        .flat_map(|it| it.by_target.keys()),
                );
                let bound = self.bound_in.get(&scope).into_iter().flatten();
                visible.extend(bound.filter(|&alias| aliases.contains(alias)));
            }
        }
        visible
    }

    /// The traits that `scope` itself binds and that have `member`, with the imports that bring them.
    pub fn offering(
        &self,
        program: &Program,
        scope: ScopeId,
        member: Name,
        is_method_call: bool,
    ) -> Vec<Found> {
        let fits = |&is_method: &bool| is_method || !is_method_call;
        let find = |alias: Name| {
            let mut lookup = Lookup::new(program, None);
            lookup.inside(scope, alias, Namespace::Type, scope);
            let mut found = lookup.found;
            (found.items).retain(|&it| self.declared.get(&(it, member)).is_some_and(fits));
            found.external = (found.external).filter(|_| self.foreign.contains(&(alias, member)));
            Some(found).filter(|it| !it.is_empty())
        };
        let aliases = self.candidates(program, scope, member);
        aliases.into_iter().filter_map(find).collect()
    }
}
