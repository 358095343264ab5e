//! Looks one name up in one scope.

use crate::bundle::program::{Extern, ItemId, ItemKind, Program, ScopeId, Visibility};
use crate::bundle::sources::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: [Self; 3] = [Self::Type, Self::Value, Self::Macro];
}

#[derive(Default)]
pub struct Found {
    pub items: Vec<ItemId>,
    /// The original name, if it may lead out of the bundle.
    pub external: Option<Name>,
    /// The imports and modules on the way.
    pub via: Vec<ItemId>,
}

impl Found {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.external.is_none()
    }

    pub fn add(&mut self, item: ItemId) {
        if !self.items.contains(&item) {
            self.items.push(item);
        }
    }
}

/// The smallest module that holds everyone through whom a name must be visible; `None` if they
/// are in different crates.
type Viewer = Option<ScopeId>;

pub struct Lookup<'a> {
    program: &'a Program,
    /// The import being resolved, which cannot rest on itself.
    ignored: Option<ItemId>,
    visited: Vec<(ScopeId, Viewer)>,
    hits: usize,
    pub found: Found,
}

impl<'a> Lookup<'a> {
    pub fn new(program: &'a Program, ignored: Option<ItemId>) -> Self {
        Self {
            program,
            ignored,
            visited: Vec::new(),
            hits: 0,
            found: Found::default(),
        }
    }

    /// As code in `scope` would find it, short of the preludes.
    pub fn lexically(&mut self, scope: ScopeId, name: Name, namespace: Namespace) {
        let program = self.program;
        program
            .lexical(scope)
            .any(|outer| self.inside(outer, name, namespace, scope));
    }

    /// As `scope::name` from `user`. Returns whether the result hides what outer scopes have.
    pub fn inside(
        &mut self,
        scope: ScopeId,
        name: Name,
        namespace: Namespace,
        user: ScopeId,
    ) -> bool {
        let Some(binders) = self.program.binders.get(name) else {
            return false;
        };
        self.visited.clear();
        self.search(
            scope,
            (name, binders),
            namespace,
            Some(self.program[user].module),
        )
    }

    /// Adds the globs through which unknown names can reach `scope`.
    pub fn unknown_names(&mut self, scope: ScopeId, user: ScopeId) {
        self.visited.clear();
        self.search_unknown(scope, Some(self.program[user].module));
    }

    fn search(
        &mut self,
        scope: ScopeId,
        name: (Name, &[ScopeId]),
        namespace: Namespace,
        viewer: Viewer,
    ) -> bool {
        let program = self.program;
        if self.explicit(scope, name.0, namespace, viewer) {
            return true;
        }
        let Some(globs) = program[scope]
            .globs
            .as_ref()
            .filter(|_| self.enter(scope, viewer))
        else {
            return false;
        };
        // A module may glob thousands of others, or a name be bound in thousands.
        let mut routes: Vec<(ItemId, ScopeId)> = globs.forwarding.clone();
        let mut add = |target: ScopeId, imports: &[ItemId]| {
            let is_new = |route: &(ItemId, ScopeId)| !globs.forwarding.contains(route);
            routes.extend(imports.iter().map(|&glob| (glob, target)).filter(is_new));
        };
        if name.1.len() < globs.by_target.len() {
            name.1
                .iter()
                .filter_map(|it| globs.by_target.get_key_value(it))
                .for_each(|(&it, globs)| add(it, globs));
        } else {
            globs
                .by_target
                .iter()
                .for_each(|(&target, globs)| add(target, globs));
        }
        let mut is_definite = false;
        for (glob, target) in routes {
            let hits = self.hits;
            if self.is_usable(glob, viewer) {
                let hides = self.search(target, name, namespace, self.widen(viewer, scope));
                if self.hits > hits {
                    self.found.via.push(glob);
                    is_definite |= hides && !self.is_conditional(glob);
                }
            }
        }
        is_definite
    }

    fn explicit(
        &mut self,
        scope: ScopeId,
        name: Name,
        namespace: Namespace,
        viewer: Viewer,
    ) -> bool {
        let mut is_definite = false;
        for &binding in self.program.bound(scope, name) {
            let meaning = self.meaning(binding, namespace);
            if meaning.is_empty() || Some(binding) == self.ignored {
                continue;
            }
            // An external import's namespaces are unknown, so it hides nothing.
            is_definite |= meaning.external.is_none() && !self.is_conditional(binding);
            if self.is_usable(binding, viewer) {
                self.hits += 1;
                self.found
                    .via
                    .extend(Some(binding).filter(|it| !meaning.items.contains(it)));
                meaning
                    .items
                    .into_iter()
                    .for_each(|item| self.found.add(item));
                self.found.external = self.found.external.or(meaning.external);
            }
        }
        is_definite
    }

    fn meaning(&self, binding: ItemId, namespace: Namespace) -> Found {
        use ItemKind::*;
        let mut found = Found::default();
        match (&self.program[binding].kind, namespace) {
            (Import(import), _) => {
                found.items.clone_from(&import.targets[namespace as usize]);
                found.external = import.external;
            }
            (ExternCrate(Extern::Bundled(krate)), Namespace::Type) => {
                found.items.extend(self.program.crates[krate.0].root)
            }
            (ExternCrate(Extern::Provided(name)), Namespace::Type) => found.external = Some(name),
            (Export(definition), Namespace::Macro) => found.add(*definition),
            (
                Module(_) | Struct { .. } | Enum(_) | Alias { .. } | Trait { .. } | Variant,
                Namespace::Type,
            )
            | (
                Function { .. }
                | Value
                | Struct {
                    is_also_value: true,
                }
                | Variant,
                Namespace::Value,
            )
            | (ProcMacro(_), Namespace::Macro) => found.add(binding),
            _ => {}
        }
        found
    }

    fn search_unknown(&mut self, scope: ScopeId, viewer: Viewer) {
        let program = self.program;
        let Some(globs) = program[scope]
            .globs
            .as_ref()
            .filter(|_| self.enter(scope, viewer))
        else {
            return;
        };
        for &glob in &globs.external {
            if self.is_usable(glob, viewer) {
                self.hits += 1;
                self.found.via.push(glob);
            }
        }
        for &(glob, target) in &globs.forwarding {
            let hits = self.hits;
            if self.is_usable(glob, viewer) {
                self.search_unknown(target, self.widen(viewer, scope));
                self.found.via.extend((self.hits > hits).then_some(glob));
            }
        }
    }

    /// Globs may form cycles.
    fn enter(&mut self, scope: ScopeId, viewer: Viewer) -> bool {
        let is_new = !self.visited.contains(&(scope, viewer));
        self.visited.extend(is_new.then_some((scope, viewer)));
        is_new
    }

    fn is_usable(&self, binding: ItemId, viewer: Viewer) -> bool {
        Some(binding) != self.ignored && is_visible(self.program, binding, viewer)
    }

    fn widen(&self, viewer: Viewer, importer: ScopeId) -> Viewer {
        let mut outward = self.program.modules(viewer?);
        outward.find(|&module| self.program.modules(importer).any(|other| other == module))
    }

    /// Whether the binding may be absent when its scope is present.
    fn is_conditional(&self, binding: ItemId) -> bool {
        let program = self.program;
        let scope = program[binding].scope;
        let definition = match program[binding].kind {
            ItemKind::Export(definition) => definition,
            _ => binding,
        };
        !program.is_certain_within(definition, program[scope].owner)
    }
}

pub fn is_visible(program: &Program, binding: ItemId, viewer: Viewer) -> bool {
    match program[binding].visibility {
        Visibility::Public => true,
        Visibility::Within(module) => {
            viewer.is_some_and(|viewer| program.enclosing(viewer).any(|it| it == module))
        }
    }
}
