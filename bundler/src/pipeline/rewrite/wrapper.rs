//! Adds the module of dependencies, and what else the bundle's root must hold for them.

use super::{Action, Piece, Planner};
use crate::pipeline::collect::lints::is_denied_by_default;
use crate::pipeline::limits;
use crate::pipeline::program::{Anchor, Extern, ItemId, Mention, Path};
use crate::pipeline::sources::Name;
use crate::pipeline::syntax::attribute::attributes_from;
use std::collections::BTreeSet;

/// Deny-by-default lints that are newer than many crates, which Cargo therefore caps for published
/// ones, each with a word that the offending code must hold.
const CAPPED_LINTS: [(&str, &str); 7] = [
    ("dangerous_implicit_autorefs", "unsafe"),
    ("invalid_reference_casting", "unsafe"),
    ("invalid_null_arguments", "null_mut"),
    ("never_type_fallback_flowing_into_unsafe", "transmute"),
    ("semicolon_in_expressions_from_macros", "macro_rules"),
    ("static_mut_refs", "static"),
    ("pub_use_of_private_extern_crate", "extern"),
];

impl Planner<'_> {
    pub(super) fn add_dependencies(&mut self) {
        let (program, solution) = (self.program, self.layout.solution);
        let mut imports = String::new();
        for (module, line) in std::mem::take(&mut self.injected) {
            // The code that needs it may be behind a `cfg`.
            let text = format!("\n#[allow(unused_imports)]\n{line}");
            if module == solution {
                imports += &text;
            } else {
                self.append(module, vec![Piece::Text(text)]);
            }
        }
        self.raise_recursion_limit();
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

    fn allowed_lints(&self) -> BTreeSet<&str> {
        let program = self.program;
        let mut lints = BTreeSet::from(["warnings"]);
        lints.extend(
            program.crates[program.graph.root.0]
                .denied_lints
                .iter()
                .map(String::as_str),
        );
        for &(krate, _) in &self.layout.inlined {
            lints.extend(
                program.graph[krate]
                    .allowed_lints
                    .iter()
                    .map(String::as_str)
                    .filter(|it| is_denied_by_default(it)),
            );
        }
        let mut words: BTreeSet<Name> = BTreeSet::new();
        for item in self
            .dependency_items()
            .filter(|&it| !program.graph[program[it].krate].edition_neutral)
        {
            let holds_items = program[item]
                .children
                .iter()
                .any(|&it| !program[it].follows_parent && program[it].container.is_some());
            if program[item].inner_scope().is_none() && !holds_items {
                let text = program.tokens_of(item)[program[item].span.clone()]
                    .iter()
                    .map(|token| token.text);
                words.extend(text.filter(|text| CAPPED_LINTS.iter().any(|(_, word)| word == text)));
            }
        }
        lints.extend(
            CAPPED_LINTS
                .iter()
                .filter(|(_, word)| words.contains(word))
                .map(|(lint, _)| lint),
        );
        lints
    }

    fn dependency_items(&self) -> impl Iterator<Item = ItemId> {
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
