//! Points paths at the places that their crates have moved to.

use super::placement::module_body;
use super::plan::Action;
use super::use_trees::with_alias;
use crate::bundle::program::{Anchor, Extern, ItemId, Mention, Path, ScopeId};
use crate::bundle::resolve::{Head, Namespace, resolve};
use crate::bundle::sources::SourceId;
use crate::bundle::sources::name::spell;

use super::edits::Edits;
use super::selected::Selected;
use std::collections::{BTreeMap, BTreeSet};

/// The imports to add to each of the solution's modules.
pub type Injected = BTreeMap<ItemId, BTreeSet<String>>;

pub struct PathRewriter<'a> {
    pub bundle: &'a Selected<'a>,
    pub injected: Injected,
}

impl PathRewriter<'_> {
    pub fn rewrite_paths(&mut self, edits: &mut Edits, item: ItemId) {
        let program = self.bundle.program;
        let call = program[item]
            .invocation()
            .filter(|_| !self.bundle.is_inlined(item));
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
            if let Some(text) = self.new_head(edits, path, head, true) {
                edits.write(path.source, path.start..path.head + 1, text);
            }
        }
        if let Some((path, supplier)) = call.and_then(|call| call.path.as_ref().zip(call.supplier))
        {
            let name = path.segments[0];
            let target = format!("{}::{}", self.bundle.placement.path(supplier), spell(name));
            // An import would also bring a function or module of that name.
            let is_only_macro = program.root_scope(supplier).is_some_and(|root| {
                self.bundle
                    .is_free(root, name, &[Namespace::Type, Namespace::Value])
            });
            let may_inject = is_only_macro && self.bundle.is_everywhere(supplier);
            if !(may_inject && self.inject(path, &target, Namespace::Macro)) {
                edits.write(path.source, path.head..path.head + 1, target);
            }
        }
    }

    /// The text for a path's leading `::` and first word, if that must change.
    pub fn new_head(
        &mut self,
        edits: &mut Edits,
        path: &Path,
        head: Head,
        may_inject: bool,
    ) -> Option<String> {
        let program = self.bundle.program;
        let is_solution = program.is_solution(program[path.scope].krate);
        match (path.anchor, head) {
            (Anchor::Crate, _) if is_solution => {
                // The same token may stand for a dependency's root where that calls the macro.
                edits.edit(path.source, path.head..path.head + 1, Action::Preserve);
                None
            }
            (Anchor::Crate, _) if path.segments.is_empty() => {
                Some(self.bundle.placement.path(program[path.scope].krate))
            }
            (Anchor::Crate, _) => Some(self.bundle.root_from(path.scope, path.source)),
            (_, Head::ImplicitRoot) => Some(format!(
                "{}::{}",
                self.bundle.root_from(path.scope, path.source),
                spell(path.segments[0])
            )),
            (_, Head::ExternPrelude(Extern::Provided(name))) if name == path.segments[0] => None,
            // The solution's own `extern crate` lines still fill the prelude.
            (_, Head::ExternPrelude(Extern::Bundled(krate))) if program.is_solution(krate) => None,
            (_, Head::ExternPrelude(target)) => {
                let is_everywhere =
                    !matches!(target, Extern::Bundled(it) if !self.bundle.is_everywhere(it));
                let target = self.bundle.placement.extern_path(target);
                let is_injected = may_inject
                    && is_everywhere
                    && path.anchor == Anchor::Lexical
                    && self.inject(path, &target, Namespace::Type);
                (!is_injected).then_some(target)
            }
            _ => None,
        }
    }

    /// Imports `target` under the path's first name, so that the solution can stay as it was typed.
    fn inject(&mut self, path: &Path, target: &str, namespace: Namespace) -> bool {
        let (program, name) = (self.bundle.program, path.segments[0]);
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
        let is_possible = program.is_solution(written_in)
            && is_file
            && self.bundle.is_free(scope, name, &[namespace]);
        if is_possible {
            let target = target
                .strip_prefix("crate::")
                .filter(|_| module == self.bundle.placement.solution)
                .unwrap_or(target);
            self.injected
                .entry(module)
                .or_default()
                .insert(with_alias(target.to_owned(), name));
        }
        is_possible
    }
}

/// For the `crate` of `pub(crate)`, which must not come to mean the whole bundle.
pub fn narrowed(bundle: &Selected, scope: ScopeId, source: SourceId) -> Action {
    if bundle.program.is_solution(bundle.program[scope].krate) {
        return Action::Preserve;
    }
    let root = bundle.root_from(scope, source);
    Action::text(if root.contains("::") {
        format!("in {root}")
    } else {
        root
    })
}
