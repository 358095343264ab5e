//! Marks what the solution can reach, and remembers why. When in doubt, an item is kept.

mod bounds;
mod calls;
mod defaults;
mod gates;
mod headers;
mod inference;
mod members;
mod traits;
mod trimming;
mod variables;
mod why;

pub use why::explain;

use super::program::{
    Anchor, Extern, ItemId, ItemKind, Mention, Path, Program, Root, ScopeId, Template,
};
use super::resolve::{Lookup, Namespace, Resolution, resolve, resolve_import};
use members::Members;
use rustc_hash::FxHashSet;
use traits::TraitsInScope;
use trimming::Templates;

pub struct Liveness {
    /// By item; `None` for a dead one.
    causes: Vec<Option<Cause>>,
    /// The invocations that stay as typed. The other live ones are replaced by their live output.
    pub typed_calls: FxHashSet<ItemId>,
    /// What to cut from the rules of their macros.
    pub trimmed: FxHashSet<Template>,
}

#[derive(Clone, Copy)]
enum Cause {
    Root(&'static str),
    /// How this item is related to another that was live before it.
    Link(&'static str, ItemId),
}

impl Liveness {
    pub fn contains(&self, item: ItemId) -> bool {
        self.causes[item.0 as usize].is_some()
    }
}

/// With `shake` off, every item of every crate that is named is live.
pub fn mark(program: &Program, shake: bool) -> Liveness {
    let mut marker = Marker {
        program,
        live: Liveness {
            causes: vec![None; program.items.len()],
            typed_calls: FxHashSet::default(),
            trimmed: FxHashSet::default(),
        },
        queue: Default::default(),
        undecided_calls: Vec::new(),
        templates: Templates::index(program),
        trimmed_items: Vec::new(),
        searched_scopes: FxHashSet::default(),
        members: Members::index(program),
        traits: TraitsInScope::index(program),
        has_unseen_code: !program.preinstalled.is_empty()
            || program
                .items
                .iter()
                .any(|it| matches!(it.kind, ItemKind::Opaque)),
        bounds: Default::default(),
    };
    marker.mark_roots(shake);
    loop {
        while let Some(item) = marker.queue.pop_front() {
            marker.visit(item);
        }
        marker.revive_inferable_impls();
        if marker.queue.is_empty() {
            marker.decide_calls(shake);
        }
        if marker.queue.is_empty() {
            return marker.live;
        }
    }
}

struct Marker<'a> {
    program: &'a Program<'a>,
    live: Liveness,
    /// Breadth first, so that `--why` shows a short chain.
    queue: std::collections::VecDeque<ItemId>,
    undecided_calls: Vec<ItemId>,
    templates: Templates,
    /// The dead output of typed calls.
    trimmed_items: Vec<ItemId>,
    searched_scopes: FxHashSet<ScopeId>,
    members: Members,
    traits: TraitsInScope,
    /// The judge expands macros that may hold anything.
    has_unseen_code: bool,
    bounds: bounds::Bounds,
}

impl Marker<'_> {
    fn mark_roots(&mut self, shake: bool) {
        let program = self.program;
        for item in program.item_ids() {
            if program.is_solution(program[item].krate) {
                self.mark(item, Cause::Root("it is part of the solution"));
            } else if !shake {
                self.mark(item, Cause::Root("shaking is off"));
            }
        }
        for item in program.item_ids() {
            if program[item].has_keep_marker {
                self.mark_whole(item, Cause::Root("it is marked `ladder:keep`"));
                self.keep_members_of(item);
            } else if let Some(Root::Linker) = program[item].root {
                self.mark(item, Cause::Root("the linker can reach it"));
            }
        }
        self.mark_unconditional_impls();
    }

    /// These cannot act on a program that uses nothing else of their crate.
    fn mark_crate_roots(&mut self, crate_root: ItemId) {
        for item in self.program.descendants(crate_root) {
            match self.program[item].root {
                Some(Root::UnnamedConstant) => {
                    self.mark(item, Cause::Link("is an unnamed constant of", crate_root))
                }
                Some(Root::Opaque) => self.mark(
                    item,
                    Cause::Link("is left for the judge to expand, in", crate_root),
                ),
                _ => {}
            }
        }
    }

    fn mark(&mut self, item: ItemId, cause: Cause) {
        if !self.live.contains(item) && !is_compile_time_only(self.program, item) {
            self.live.causes[item.0 as usize] = Some(cause);
            self.queue.push_back(item);
        }
    }

    fn mark_whole(&mut self, item: ItemId, cause: Cause) {
        self.mark(item, cause);
        for inner in self.program.descendants(item) {
            self.mark(inner, Cause::Link("is kept whole with", item));
        }
    }

    fn mark_all(&mut self, items: &[ItemId], cause: Cause) {
        items.iter().for_each(|&item| self.mark(item, cause));
    }

    fn visit(&mut self, id: ItemId) {
        let program = self.program;
        let item = &program[id];
        self.mark_all(item.parent.as_slice(), Cause::Link("holds", id));
        for &child in item
            .children
            .iter()
            .filter(|&&child| program[child].follows_parent)
        {
            self.mark(child, Cause::Link("is part of", id));
        }
        match &item.kind {
            ItemKind::Import(import) => {
                import
                    .external
                    .into_iter()
                    .for_each(|name| self.open_gate(name, id));
                for namespace in Namespace::ALL {
                    self.follow(
                        resolve_import(program, id, import, namespace),
                        id,
                        item.scope,
                    );
                }
                self.keep_unknown_names(item.scope, id);
            }
            ItemKind::ExternCrate(Extern::Bundled(krate)) => {
                self.mark_all(
                    program.crates[krate.0].root.as_slice(),
                    Cause::Link("is named by", id),
                );
            }
            ItemKind::Export(definition) => {
                self.mark(*definition, Cause::Link("is exported as", id))
            }
            ItemKind::Invocation(_) => self.undecided_calls.push(id),
            ItemKind::Module(_) if item.parent.is_none() => self.mark_crate_roots(id),
            _ => {}
        }
        item.mentions
            .iter()
            .for_each(|mention| self.follow_mention(mention, id));
        self.revisit_dependants(id);
        self.keep_default_bodies(id);
    }

    fn follow_mention(&mut self, mention: &Mention, user: ItemId) {
        let program = self.program;
        match mention {
            Mention::Path(path) => {
                path.segments
                    .iter()
                    .for_each(|name| self.open_gate(name, user));
                let mut resolution = resolve(program, path, &[Namespace::Type, Namespace::Value]);
                if is_namesake(program, path, &resolution, user) {
                    resolution = Resolution::default();
                }
                self.follow(resolution, user, path.scope);
                self.keep_unknown_names(path.scope, user);
            }
            Mention::Macro(path) => {
                path.segments
                    .iter()
                    .for_each(|name| self.open_gate(name, user));
                self.follow(
                    resolve(program, path, &[Namespace::Macro]),
                    user,
                    path.scope,
                );
                self.keep_unknown_names(path.scope, user);
            }
            Mention::TraitObject => self.note_trait_objects(user),
            Mention::Format(letter) => self.open_gate(&format!("{letter}}}"), user),
            &Mention::Method(name, scope) => self.note_method(name, scope, user),
            &Mention::Associated(name, scope) => {
                self.note_member(super::resolve::Member::OfUnknownType(name), scope, user)
            }
        }
    }

    fn follow(&mut self, resolution: Resolution, user: ItemId, scope: ScopeId) {
        self.mark_all(&resolution.found.items, Cause::Link("is named by", user));
        self.mark_all(&resolution.found.via, Cause::Link("is on a path in", user));
        for member in resolution.members {
            self.note_member(member, scope, user);
        }
    }

    /// Any code may depend on a glob whose names are unknown.
    fn keep_unknown_names(&mut self, scope: ScopeId, user: ItemId) {
        let program = self.program;
        for outer in program.lexical(scope) {
            if program[outer].globs.is_some() && self.searched_scopes.insert(outer) {
                let mut lookup = Lookup::new(program, None);
                lookup.unknown_names(outer, outer);
                self.mark_all(&lookup.found.via, Cause::Link("may supply a name to", user));
            }
        }
    }
}

/// Whether `path` is a variable that is only named like the modules or functions that were found.
fn is_namesake(program: &Program, path: &Path, resolution: &Resolution, user: ItemId) -> bool {
    let found = &resolution.found;
    let is_lone =
        path.anchor == Anchor::Lexical && path.segments.len() == 1 && path.start == path.head;
    let is_hidden = |&item: &ItemId| match program[item].kind {
        ItemKind::Module(_) => true,
        ItemKind::Function { .. } => variables::is_variable(program, path, user),
        _ => false,
    };
    is_lone
        && !found.items.is_empty()
        && found.external.is_none()
        && found.items.iter().all(is_hidden)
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
