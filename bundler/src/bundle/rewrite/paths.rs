//! Points paths at the places that their crates have moved to.

use super::layout::module_body;
use super::plan::Action;
use super::planner::Planner;
use super::use_trees::with_alias;
use crate::bundle::program::{Anchor, Extern, ItemId, Mention, Path, ScopeId};
use crate::bundle::resolve::{Head, Lookup, Namespace, resolve};
use crate::bundle::sources::name::spell;
use crate::bundle::sources::{Name, SourceId};
use crate::toolchain::crate_graph::CrateId;

impl Planner<'_> {
    pub(super) fn rewrite_paths(&mut self, item: ItemId) {
        let program = self.program;
        let call = program[item]
            .invocation()
            .filter(|_| !self.is_inlined(item));
        let mentioned = program[item]
            .mentions
            .iter()
            .filter_map(|mention| match mention {
                Mention::Path(path) | Mention::Macro(path) => Some(path),
                _ => None,
            });
        for path in mentioned.chain(call.and_then(|call| call.path.as_ref())) {
            let prelude = &program.crates[program[path.scope].krate.0].extern_prelude;
            let head = match path.anchor {
                Anchor::Lexical
                    if path.segments.len() == 1 || !prelude.contains_key(path.segments[0]) =>
                {
                    continue;
                }
                Anchor::Lexical | Anchor::Extern | Anchor::Root => {
                    resolve(program, path, &Namespace::ALL).head
                }
                _ => Head::InScope,
            };
            if let Some(text) = self.new_head(path, head, true) {
                self.edit(path.source, path.start..path.head + 1, Action::text(text));
            }
        }
        if let Some((path, supplier)) = call.and_then(|call| call.path.as_ref().zip(call.supplier))
        {
            let name = path.segments[0];
            let target = format!("{}::{}", self.layout.path(supplier), spell(name));
            // An import would also bring a function or module of that name.
            let is_only_macro = program
                .root_scope(supplier)
                .is_some_and(|root| self.is_free(root, name, &[Namespace::Type, Namespace::Value]));
            let may_inject = is_only_macro && self.is_everywhere(supplier);
            if !(may_inject && self.inject(path, &target, Namespace::Macro)) {
                self.edit(path.source, path.head..path.head + 1, Action::text(target));
            }
        }
    }

    /// The text for a path's leading `::` and first word, if that must change.
    pub(super) fn new_head(&mut self, path: &Path, head: Head, may_inject: bool) -> Option<String> {
        let program = self.program;
        let is_solution = program.is_solution(program[path.scope].krate);
        match (path.anchor, head) {
            (Anchor::Crate, _) if is_solution => {
                // The same token may stand for a dependency's root where that calls the macro.
                self.edit(path.source, path.head..path.head + 1, Action::Preserve);
                None
            }
            (Anchor::Crate, _) if path.segments.is_empty() => {
                Some(self.layout.path(program[path.scope].krate))
            }
            (Anchor::Crate, _) => Some(self.root_from(path.scope, path.source)),
            (_, Head::ImplicitRoot) => Some(format!(
                "{}::{}",
                self.root_from(path.scope, path.source),
                spell(path.segments[0])
            )),
            (_, Head::ExternPrelude(Extern::Provided(name))) if name == path.segments[0] => None,
            // The solution's own `extern crate` lines still fill the prelude.
            (_, Head::ExternPrelude(Extern::Bundled(krate))) if program.is_solution(krate) => None,
            (_, Head::ExternPrelude(target)) => {
                let is_everywhere =
                    !matches!(target, Extern::Bundled(it) if !self.is_everywhere(it));
                let target = self.layout.extern_path(target);
                let is_injected = may_inject
                    && is_everywhere
                    && path.anchor == Anchor::Lexical
                    && self.inject(path, &target, Namespace::Type);
                (!is_injected).then_some(target)
            }
            _ => None,
        }
    }

    /// A crate for some systems only has no module on the others, where an import of it would fail.
    fn is_everywhere(&self, krate: CrateId) -> bool {
        let root = self.program.crates[krate.0].root;
        root.is_none_or(|it| self.program[it].conditions.is_empty())
    }

    /// Imports `target` under the path's first name, so that the solution can stay as it was typed.
    fn inject(&mut self, path: &Path, target: &str, namespace: Namespace) -> bool {
        let (program, name) = (self.program, path.segments[0]);
        let scope = program[path.scope].module;
        let module = program[scope].owner;
        let written_in = program
            .sources
            .file_of(program.sources.tokens(path.source)[path.head].origin)
            .krate;
        let is_file = program.sources[module_body(program, module).0]
            .end_of_file
            .is_some();
        // An import outranks globs, so it could change what other uses of the name mean.
        let is_possible =
            program.is_solution(written_in) && is_file && self.is_free(scope, name, &[namespace]);
        if is_possible {
            let target = target
                .strip_prefix("crate::")
                .filter(|_| module == self.layout.solution)
                .unwrap_or(target);
            self.injected
                .entry(module)
                .or_default()
                .insert(with_alias(target.to_owned(), name));
        }
        is_possible
    }

    pub(super) fn is_free(&self, scope: ScopeId, name: Name, namespaces: &[Namespace]) -> bool {
        let mut lookup = Lookup::new(self.program, None);
        for &namespace in namespaces {
            lookup.inside(scope, name, namespace, scope);
        }
        lookup.found.is_empty()
    }

    /// How many modules lie between `scope` and its crate's root, if `source` stands only there.
    fn depth(&self, scope: ScopeId, source: SourceId) -> Option<usize> {
        self.is_printed(source)
            .then(|| self.program.modules(scope).count() - 1)
    }

    /// A short path from `scope` to its crate's root.
    fn root_from(&self, scope: ScopeId, source: SourceId) -> String {
        let krate = self.program[scope].krate;
        match self
            .depth(scope, source)
            .filter(|_| !self.program.is_solution(krate))
        {
            Some(0) => "self".to_owned(),
            Some(depth @ (1 | 2)) => vec!["super"; depth].join("::"),
            _ => self.layout.path(krate),
        }
    }

    /// For the `crate` of `pub(crate)`, which must not come to mean the whole bundle.
    pub(super) fn narrowed(&self, scope: ScopeId, source: SourceId) -> Action {
        if self.program.is_solution(self.program[scope].krate) {
            return Action::Preserve;
        }
        let root = self.root_from(scope, source);
        Action::text(if root.contains("::") {
            format!("in {root}")
        } else {
            root
        })
    }
}
