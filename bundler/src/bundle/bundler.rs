//! Collects a program once for each set of `cfg` options, and renders it as often as needed.

use super::emit::source_map::SourceMap;
use super::emit::{self, Output};
use super::program::Program;
use super::request::{Form, Layout, Request, Shake};
use super::rewrite::{self, Expand, Selection};
use super::shake::{self, Graph, Marker, Withheld};
use super::stack::on_large_stack;
use super::{collect, hazards, tight};
use crate::toolchain::crate_graph::{CrateGraph, CrateId, Query};
use crate::toolchain::timed;
use anyhow::Result;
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
        let print = |selection: &Selection| -> Result<(Output, Vec<CrateId>)> {
            timed("printing", || {
                let plan = rewrite::plan(program, selection, form.layout == Layout::Minified)?;
                let output = emit::emit(program, &plan, form.layout, request.full_licenses);
                Ok((output, plan.inlined_crates.iter().copied().collect()))
            })
        };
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
                Some((tight, Ok(shorter))) if shorter.0.text.len() <= printed.0.text.len() => {
                    (selection, printed) = (tight, shorter);
                }
                Some(_) => {}
                None => form.shake = Shake::Names,
            }
        }
        let ((output, inlined), graph) = (printed, &program.graph);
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
            inlined,
            provided: program.preinstalled.iter().copied().collect(),
        })
    }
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
