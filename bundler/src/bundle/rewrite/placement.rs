//! Where each crate goes in the bundle.

use super::plan::{Edit, Plan};
use super::projection::Projected;
use crate::bundle::program::{Extern, ItemId, ItemKind, Program};
use crate::bundle::shake::Liveness;
use crate::bundle::sources::name::spell;
use crate::bundle::sources::{SourceId, Span, Tokens};
use crate::toolchain::crate_graph::CrateId;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

pub struct Placement {
    /// The module that holds all dependencies.
    pub wrapper: String,
    /// The crates with live code, in the order of the text, with their root modules.
    pub inlined: Vec<(CrateId, ItemId)>,
    pub solution: ItemId,
    /// By crate: the name of its module in the wrapper.
    modules: Vec<String>,
    root_crate: CrateId,
}

impl Placement {
    pub fn new(program: &Program, live: &Liveness) -> Self {
        let graph = &program.graph;
        let roots = program
            .crates
            .iter()
            .enumerate()
            .filter_map(|(index, facts)| Some((CrateId(index), facts.root?)));
        let (solution, mut inlined): (Vec<_>, Vec<_>) =
            roots.partition(|&(krate, _)| krate == graph.root);
        inlined.retain(|&(_, root)| live.contains(root));
        inlined.sort_by_key(|&(krate, _)| (&graph[krate].name, Reverse(&graph[krate].version)));
        let mut modules: Vec<String> = graph
            .crates
            .iter()
            .map(|krate| spell(&krate.name))
            .collect();
        for (index, &(krate, _)) in inlined.iter().enumerate() {
            let is_taken = |name: &str| {
                inlined[..index]
                    .iter()
                    .any(|(earlier, _)| modules[earlier.0] == name)
            };
            modules[krate.0] = fresh(&modules[krate.0], is_taken);
        }
        let (_, solution) = solution[0];
        let is_used = |name: &str| {
            program.binders.contains_key(name)
                || program.crates[graph.root.0]
                    .extern_prelude
                    .contains_key(name)
                || program
                    .tokens_of(solution)
                    .windows(2)
                    .any(|pair| (pair[0].text, pair[1].text) == (name, "::"))
        };
        Self {
            wrapper: fresh("deps", is_used),
            inlined,
            solution,
            modules,
            root_crate: graph.root,
        }
    }

    pub fn module(&self, krate: CrateId) -> &str {
        &self.modules[krate.0]
    }

    fn suffix(&self, krate: CrateId) -> String {
        if krate == self.root_crate {
            String::new()
        } else {
            format!("::{}::{}", self.wrapper, self.module(krate))
        }
    }

    /// The path of a crate's root from anywhere.
    pub fn path(&self, krate: CrateId) -> String {
        format!("crate{}", self.suffix(krate))
    }

    pub fn extern_path(&self, target: Extern) -> String {
        match target {
            Extern::Bundled(krate) => self.path(krate),
            Extern::Provided(name) => format!("::{}", spell(name)),
        }
    }

    pub fn finish(
        &self,
        program: &Program,
        all: Vec<(SourceId, Edit)>,
        projected: Projected,
    ) -> Plan {
        let mut plan = Plan {
            root: program[self.solution].source,
            edits: FxHashMap::default(),
            respelled: projected.respelled,
            observed: projected.observed,
            crate_suffixes: (0..self.modules.len())
                .map(|index| self.suffix(CrateId(index)))
                .collect(),
            inlined_crates: self.inlined.iter().map(|&(krate, _)| krate).collect(),
        };
        plan.add_edits(all);
        plan
    }
}

/// `name`, or the first of `name_2`, `name_3`, … that is free.
pub fn fresh(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: usize| format!("{name}_{number}"));
    let mut candidates = std::iter::once(name.to_owned()).chain(numbered);
    candidates.find(|name| !is_taken(name)).unwrap_or_default()
}

/// The tokens of a module's items.
pub fn module_body(program: &Program, module: ItemId) -> (SourceId, Span) {
    match &program[module].kind {
        ItemKind::Module(crate::bundle::program::Module {
            file: Some(file), ..
        }) => (*file, 0..program.sources.tokens(*file).len()),
        _ => {
            let tokens = program.tokens_of(module);
            (
                program[module].source,
                tokens.inside(tokens.tree_start(program[module].span.end)),
            )
        }
    }
}
