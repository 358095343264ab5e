//! Rewrites `use` leaf by leaf, and turns `extern crate` into `use`.

use super::plan::Action;
use super::planner::{Planner, cfg_lines};
use super::use_trees::{tree, with_alias};
use crate::bundle::program::{Anchor, Extern, Import, ItemId, ItemKind, Visibility};
use crate::bundle::resolve::{Namespace, resolve_import};
use crate::bundle::sources::Tokens;
use crate::bundle::sources::name::spell;

/// One live import, as it is to be written.
struct Leaf {
    /// The last may be `*`, `self`, or end in `as name`.
    segments: Vec<String>,
    is_narrowed: bool,
}

impl Planner<'_> {
    pub(super) fn rewrite_imports(&mut self, item: ItemId) {
        match self.program[item].kind {
            ItemKind::Use => self.rewrite_use(item),
            ItemKind::ExternCrate(target) => self.rewrite_extern_crate(item, target),
            _ => {}
        }
    }

    fn rewrite_extern_crate(&mut self, id: ItemId, target: Extern) {
        let (program, item) = (self.program, &self.program[id]);
        let path = self.layout.extern_path(target);
        let is_unchanged = match target {
            Extern::Provided(name) => {
                name == program.tokens_of(id)[item.name_at].name() || name == "std"
            }
            Extern::Bundled(krate) => program.is_solution(krate),
        };
        if is_unchanged {
            return;
        }
        let span = item.name_at - 2..item.span.end - 1;
        self.edit(
            item.source,
            span,
            Action::text(format!("use {}", with_alias(path, item.name))),
        );
        if program.is_solution(item.krate) {
            self.tidy(
                item.source,
                item.head..item.head,
                Action::text("#[allow(unused_imports)]\n"),
            );
        }
    }

    fn rewrite_use(&mut self, id: ItemId) {
        let (program, item) = (self.program, &self.program[id]);
        let mut is_regenerated = false;
        let mut leaves: Vec<Leaf> = Vec::new();
        let mut heads: Vec<(std::ops::Range<usize>, String)> = Vec::new();
        for &child in &item.children {
            let Some(import) = program[child]
                .import()
                .filter(|_| self.live.contains(child))
            else {
                is_regenerated = true;
                continue;
            };
            let path = &import.path;
            let resolved = Namespace::ALL
                .map(|namespace| resolve_import(program, child, import, namespace).head);
            let head = resolved
                .into_iter()
                .find(|head| *head != Default::default())
                .unwrap_or_default();
            let is_bare =
                path.segments.len() <= usize::from(path.anchor != Anchor::Crate) && !import.is_glob;
            // An injected import is private, and cannot be exported further.
            let is_private = item.visibility == Visibility::Within(program[item.scope].module);
            let new_head = self.new_head(path, head, !is_bare || is_private);
            let is_narrowed =
                item.visibility == Visibility::Public && self.imports_only_lowered_macros(import);
            let is_scattered =
                path.head > path.start + 1 || !program.tokens_of(id).is_word(path.head);
            is_regenerated |= is_narrowed
                || new_head.is_some() && (is_bare && import.alias.is_none() || is_scattered);
            heads.extend(
                new_head
                    .clone()
                    .map(|text| (path.start..path.head + 1, text)),
            );
            leaves.push(Leaf {
                segments: self.spell_import(child, import, new_head),
                is_narrowed,
            });
        }
        if !is_regenerated {
            heads.dedup();
            return heads
                .into_iter()
                .for_each(|(span, text)| self.edit(item.source, span, Action::text(text)));
        }
        let (narrowed, plain): (Vec<Leaf>, Vec<Leaf>) =
            leaves.into_iter().partition(|leaf| leaf.is_narrowed);
        let end = item.span.end;
        if plain.is_empty() {
            return self.edit(
                item.source,
                item.head..end - 1,
                Action::text(format!("pub(crate) use {}", tree_of(&narrowed))),
            );
        }
        self.edit(
            item.source,
            item.name_at + 1..end - 1,
            Action::text(tree_of(&plain)),
        );
        if !narrowed.is_empty() {
            let conditions =
                cfg_lines(&[self.inherited_conditions(id), item.conditions.clone()].concat());
            self.edit(
                item.source,
                end..end,
                Action::text(format!(
                    "\n{conditions}pub(crate) use {};",
                    tree_of(&narrowed)
                )),
            );
        }
    }

    /// Without `#[macro_export]`, a macro can be exported no further than `pub(crate)`.
    fn imports_only_lowered_macros(&self, import: &Import) -> bool {
        let [types, values, macros] = &import.targets;
        let is_lowered = |&it: &ItemId| {
            self.program[it].as_macro().is_some()
                && !self.program.is_solution(self.program[it].krate)
        };
        // A judge may turn off the others, if a `cfg` decides over them.
        let is_uncertain = |&it: &ItemId| !self.program.conditions(it).is_empty();
        types.iter().chain(values).all(is_uncertain) && macros.iter().any(is_lowered)
    }

    fn spell_import(&self, item: ItemId, import: &Import, new_head: Option<String>) -> Vec<String> {
        let path = &import.path;
        let mut segments: Vec<String> = path.segments.iter().map(|name| spell(name)).collect();
        match (path.anchor, new_head) {
            (Anchor::Crate, head) => segments.insert(0, head.unwrap_or_else(|| "crate".to_owned())),
            (Anchor::DollarCrate(krate), _) => segments.insert(0, self.layout.path(krate)),
            (_, Some(head)) => segments[0] = head,
            (_, None) if path.start != path.head => segments[0].insert_str(0, "::"),
            _ => {}
        }
        let name = import.alias.unwrap_or(self.program[item].name);
        let is_renamed = segments
            .last()
            .is_some_and(|last| with_alias(last.clone(), name) != *last);
        if import.is_glob {
            segments.push("*".to_owned());
            return segments;
        }
        if import.is_self {
            segments.push("self".to_owned());
        }
        if let Some(last) = segments.last_mut().filter(|_| is_renamed) {
            *last += &format!(" as {}", spell(name));
        }
        segments
    }
}

fn tree_of(leaves: &[Leaf]) -> String {
    tree(leaves.iter().map(|leaf| &leaf.segments[..]).collect())
}
