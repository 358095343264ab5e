//! Collects a program once for each set of `cfg` options, and renders it as often as needed.

use super::emit::source_map::SourceMap;
use super::emit::{self, Output};
use super::program::Program;
use super::public_paths::defined_and_public;
use super::request::{Form, Layout, Request, Shake};
use super::rewrite::{self, Expand, Plan, Selection};
use super::shake::{self, Graph, Marker, Withheld};
use super::sources::lexer::lex;
use super::stack::on_large_stack;
use super::{collect, hazards, tight};
use crate::toolchain::crate_graph::{CrateGraph, CrateId, Query};
use crate::toolchain::{Fault, timed};
use anyhow::{Result, anyhow};
use std::collections::BTreeSet;
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Bundle {
    pub text: String,
    /// As it was asked for, but shaken by names if a tight one does not compile.
    pub form: Form,
    pub graph: Arc<CrateGraph>,
    pub source_map: SourceMap,
    /// Each starts with `file:line`.
    pub warnings: Vec<String>,
    /// Every file that the text depends on.
    pub inputs: Vec<PathBuf>,
    pub explanation: Option<String>,
    pub inlined: Vec<CrateId>,
    /// By crate: the path of its module from the root, such as `::deps::library`.
    modules: Vec<String>,
    /// The crates that the text expects the judge to have.
    pub provided: Vec<CrateId>,
}

impl Bundle {
    /// All that decides what rustc makes of the text.
    pub fn compiled_with(&self) -> impl Hash {
        let crates: Vec<_> = self
            .provided
            .iter()
            .map(|&it| self.graph[it].identity)
            .collect();
        (self.graph.rustc(), self.graph.edition(), crates)
    }
}

pub struct Bundler {
    pub request: Request,
    collections: Vec<Collection>,
}

/// The program under one set of `cfg` options.
struct Collection {
    decides_platform: bool,
    features_off: Vec<(String, String)>,
    program: Program,
    /// Once rustc has been asked. It selects nothing in a program that does not compile.
    tight: Option<Option<Selection>>,
}

impl Bundler {
    pub fn open(request: Request) -> Self {
        Self {
            request,
            collections: Vec::new(),
        }
    }

    pub fn render(&mut self, form: &Form) -> Result<Bundle> {
        on_large_stack(|| {
            let at = self.collect(form)?;
            self.collections[at].render(form, &self.request)
        })
    }

    /// Gives `read` the program as it is for the form that was asked for.
    pub(super) fn with_program<T: Send>(
        &mut self,
        read: impl FnOnce(&Program) -> Result<T> + Send,
    ) -> Result<T> {
        on_large_stack(|| {
            let at = self.collect(&self.request.form.clone())?;
            read(&self.collections[at].program)
        })
    }

    /// Each path that rustc may print for an item of `bundle`'s libraries, with the one that users type.
    pub fn typed_paths(&mut self, bundle: &Bundle) -> Result<Vec<(String, String)>> {
        self.with_program(|program| {
            let of_crate = |&krate: &CrateId| {
                let module = bundle.modules[krate.0].trim_start_matches("::");
                let paths = defined_and_public(program, krate).into_iter();
                paths.map(move |(defined, public)| (format!("{module}{defined}"), public))
            };
            Ok(bundle.inlined.iter().flat_map(of_crate).collect())
        })
    }

    /// Frees the memory of all that was collected.
    pub fn forget(&mut self) {
        self.collections.clear();
    }

    fn collect(&mut self, form: &Form) -> Result<usize> {
        let query = self.request.query(form);
        let is_same = |it: &Collection| {
            it.decides_platform == query.decides_platform && it.features_off == query.features_off
        };
        if let Some(at) = self.collections.iter().position(is_same) {
            return Ok(at);
        }
        self.collections.push(Collection {
            decides_platform: query.decides_platform,
            features_off: query.features_off.clone(),
            program: with_one_copy_of_each_crate(query)?,
            tight: None,
        });
        Ok(self.collections.len() - 1)
    }
}

/// A crate of the judge's is built on the judge's copies of its dependencies. If the program turns
/// out to inline one of those, it inlines that crate too, or their types would not be the same.
fn with_one_copy_of_each_crate(mut query: Query) -> Result<Program> {
    loop {
        let graph = Arc::new(timed("asking Cargo", || CrateGraph::of(&query))?);
        refuse_file_of_library(&graph)?;
        let program = timed("collecting", || collect::collect(graph.clone()))?;
        let inlined: BTreeSet<CrateId> = read_crates(&program).collect();
        let provided = program
            .preinstalled
            .iter()
            .flat_map(|&it| graph.closure(it));
        let split: Vec<CrateId> = provided
            .filter(|&it| graph.is_provided(it) && !graph.closure(it).is_disjoint(&inlined))
            .collect();
        if split.is_empty() {
            return Ok(program);
        }
        query.always_inlined.extend(split);
    }
}

/// A library's file has no `main`, so its bundle could never run.
fn refuse_file_of_library(graph: &CrateGraph) -> Result<()> {
    let (Some(library), file) = (graph.library_around_root(), &graph[graph.root].root_file) else {
        return Ok(());
    };
    let text = std::fs::read_to_string(file).unwrap_or_default();
    let has_main = |words: Vec<_>| words.windows(2).any(|it| it == ["fn", "main"]);
    if lex(&text).is_ok_and(|all| !has_main(all.into_iter().map(|it| &text[it.bytes]).collect())) {
        let (file, name) = (file.display(), &library.name);
        return Err(Fault::Setup.mark(anyhow!(
            "{file} is a file of the library `{name}`, not a program: `cargo ladder snippet {name}::MODULE::ITEM` prints an item with all that it needs"
        )));
    }
    Ok(())
}

/// Without procedural macros, which are never inlined.
pub(super) fn read_crates(program: &Program) -> impl Iterator<Item = CrateId> {
    (0..program.crates.len())
        .map(CrateId)
        .filter(|&it| program.crates[it.0].root.is_some() && !program.graph[it].is_proc_macro)
}

impl Collection {
    fn render(&mut self, form: &Form, request: &Request) -> Result<Bundle> {
        let (program, mut form) = (&self.program, form.clone());
        let references = Graph::new(program);
        let print = |selection| print(program, selection, form.layout, request.full_licenses);
        let by_names = timed("shaking by names", || {
            select_by_names(&references, form.shake)
        });
        let (mut selection, mut printed) = (&by_names, print(&by_names)?);
        if form.shake == Shake::Tight {
            if self.tight.is_none() {
                self.tight = Some(timed("tight shaking", || tight::select(&references))?);
            }
            match self.tight.iter().flatten().next().map(|it| (it, print(it))) {
                // It expands more macro calls, which may cost more than it saves.
                Some((tight, Ok(shorter)))
                    if shorter.output.text.len() <= printed.output.text.len() =>
                {
                    (selection, printed) = (tight, shorter);
                }
                Some(_) => {}
                None => form.shake = Shake::Names,
            }
        }
        let (Printed { output, plan }, graph) = (printed, &program.graph);
        let why = (request.why.as_deref()).map(|it| shake::explain(program, &selection.live, it));
        let warnings = hazards::report(program, &selection.live, &output)?;
        let scripts = read_crates(program).flat_map(|it| &graph[it].script_inputs);
        Ok(Bundle {
            source_map: SourceMap::new(&output, &program.sources),
            text: output.text,
            form,
            graph: graph.clone(),
            warnings: [graph.warnings.clone(), warnings].concat(),
            inputs: (graph.inputs.iter().chain(scripts).chain(&program.inputs))
                .cloned()
                .collect(),
            explanation: why.transpose()?,
            inlined: plan.inlined_crates,
            modules: plan.crate_suffixes,
            provided: program.preinstalled.iter().copied().collect(),
        })
    }
}

pub(super) struct Printed {
    pub output: Output,
    plan: Plan,
}

pub(super) fn print(
    program: &Program,
    selection: &Selection,
    layout: Layout,
    full_licenses: bool,
) -> Result<Printed> {
    timed("printing", || {
        let plan = rewrite::plan(program, selection, layout)?;
        let output = emit::emit(program, &plan, layout, full_licenses);
        Ok(Printed { output, plan })
    })
}

fn select_by_names(references: &Graph, shake: Shake) -> Selection {
    let nothing = Withheld::default();
    let mut marker = Marker::from_solution(references, &nothing);
    if shake != Shake::Off {
        return rewrite::choose_calls(marker, Expand::WhereShorter);
    }
    for item in references.program.item_ids() {
        marker.keep_as_root(item, "shaking is off");
    }
    rewrite::choose_calls(marker, Expand::Never)
}
