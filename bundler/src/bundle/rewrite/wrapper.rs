//! Adds the module of dependencies, and what else the bundle's root must hold for them.

use super::plan::{Action, Piece};
use super::planner::Planner;
use super::use_trees::merge;
use crate::bundle::limits;
use crate::bundle::program::{Anchor, Extern, ItemId, Mention, Path};
use crate::bundle::sources::Name;
use crate::bundle::syntax::attribute::attributes_from;
use std::collections::BTreeSet;

impl Planner<'_> {
    pub(super) fn add_dependencies(&mut self) {
        let (program, solution) = (self.program, self.layout.solution);
        let mut imports = String::new();
        for (module, paths) in std::mem::take(&mut self.injected) {
            // The code that needs it may be behind a `cfg`.
            let text = format!("\n#[allow(unused_imports)]\nuse {};", merge(&paths));
            if module == solution {
                imports += &text;
            } else {
                self.append(module, vec![Piece::Text(text)]);
            }
        }
        self.raise_recursion_limit();
        self.carry_manifest_lints();
        let mut pieces = vec![Piece::Text(format!(
            "\n{imports}{}",
            self.preinstalled_macro_use()
        ))];
        pieces.extend(self.wrapper());
        if self.solution_macro_would_capture() {
            let after_inner = attributes_from(program.tokens_of(solution), 0, true)
                .last()
                .map_or(0, |it| it.span.end);
            pieces.push(Piece::Text("\n\n".to_owned()));
            self.edit(
                program[solution].source,
                after_inner..after_inner,
                Action::Write(pieces),
            );
        } else {
            self.append(solution, pieces);
        }
    }

    fn wrapper(&self) -> Vec<Piece> {
        if self.layout.inlined.is_empty() {
            return Vec::new();
        }
        let lints: Vec<&str> = self.allowed_lints().into_iter().rev().collect();
        let mut pieces = vec![Piece::Text(format!(
            "\n\n#[allow({})]\nmod {} {{",
            lints.join(", "),
            self.layout.wrapper
        ))];
        for &(krate, root) in &self.layout.inlined {
            pieces.push(Piece::Text(format!(
                "\npub mod {} {{",
                self.layout.module(krate)
            )));
            pieces.push(self.whole(self.program[root].source));
            pieces.push(Piece::Text("\n}".to_owned()));
        }
        pieces.push(Piece::Text("\n}".to_owned()));
        pieces
    }

    pub(super) fn dependency_items(&self) -> impl Iterator<Item = ItemId> {
        self.program.item_ids().filter(|&item| {
            self.live.contains(item) && !self.program.is_solution(self.program[item].krate)
        })
    }

    /// Macros are in scope for all the text below them, dependencies included.
    fn solution_macro_would_capture(&self) -> bool {
        let program = self.program;
        let own = program
            .items
            .iter()
            .filter(|it| program.is_solution(it.krate) && it.as_macro().is_some());
        let names: BTreeSet<Name> = own
            .filter(|it| program[it.scope].module == it.scope)
            .map(|it| it.name)
            .collect();
        let is_captured = |path: &Path| {
            path.anchor == Anchor::Lexical
                && matches!(*path.segments, [name] if names.contains(name))
        };
        !names.is_empty()
            && self
                .dependency_items()
                .map(|item| &program[item])
                .any(|item| {
                    item.invocation()
                        .and_then(|call| call.path.as_ref())
                        .is_some_and(is_captured)
                        || item
                            .import()
                            .is_some_and(|import| is_captured(&import.path))
                        || item.as_macro().is_some() && names.contains(item.name)
                        || item
                            .mentions
                            .iter()
                            .any(|it| matches!(it, Mention::Macro(path) if is_captured(path)))
                })
    }

    /// `#[macro_use] extern crate` is allowed only at the root.
    fn preinstalled_macro_use(&self) -> String {
        let used = self
            .layout
            .inlined
            .iter()
            .flat_map(|(krate, _)| &self.program.crates[krate.0].macro_use);
        let names = used.filter_map(|(target, _)| match *target {
            Extern::Provided(name) if !matches!(name, "std" | "core" | "alloc") => Some(name),
            _ => None,
        });
        let line = |name: Name| {
            format!("\n#[allow(unused_imports)]\n#[macro_use]\nextern crate {name} as _;")
        };
        names
            .collect::<BTreeSet<Name>>()
            .into_iter()
            .map(line)
            .collect()
    }

    /// Only the root's limit counts.
    fn raise_recursion_limit(&mut self) {
        let program = self.program;
        let limits = self
            .layout
            .inlined
            .iter()
            .filter_map(|(krate, _)| program.crates[krate.0].recursion_limit.clone());
        let needed = limits.map(|(limit, _)| limit).max().unwrap_or(0);
        let source = program[self.layout.solution].source;
        match program.crates[program.graph.root.0].recursion_limit.clone() {
            Some((own, literal)) if own < needed => {
                self.edit(source, literal, Action::text(format!("\"{needed}\"")))
            }
            None if needed > limits::DEFAULT_RECURSION => {
                self.edit(
                    source,
                    0..0,
                    Action::text(format!("#![recursion_limit = \"{needed}\"]\n")),
                );
            }
            _ => {}
        }
    }
}
