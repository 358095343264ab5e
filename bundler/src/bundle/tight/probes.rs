//! Prints the program in forms that make rustc tell what it uses.

use super::imitation::{REPLACED_MACROS, imitate, undecided_macros};
use super::signatures::Signature;
use super::subject::Subject;
use super::worlds::World;
use crate::bundle::emit::emit;
use crate::bundle::program::ItemKind;
use crate::bundle::request::Layout;
use crate::bundle::rewrite::{self, Action, Edit, Selection};
use crate::bundle::shake::body_of;
use crate::bundle::sources::{SourceId, Span};
use crate::bundle::syntax::attribute::attributes_from;
use crate::toolchain::instances::{Compiler, Instances, MARK, Query};
use anyhow::Result;
use rustc_hash::FxHashSet;

/// What rustc instantiates in one world.
pub struct Probe {
    pub world: World,
    /// `None` if this machine cannot compile the program for that world.
    pub instances: Option<Instances>,
}

pub struct Prober<'a> {
    pub subject: &'a Subject<'a>,
    pub compiler: Compiler<'a>,
    /// Not if the program has a macro of its own by one of their names.
    pub replaces_macros: bool,
}

impl<'a> Prober<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Self {
        let mut macros = (subject.program.items.iter())
            .filter(|it| matches!(it.kind, ItemKind::Macro(_) | ItemKind::Import(_)));
        Self {
            subject,
            compiler: Compiler {
                graph: &subject.program.graph,
                provided: subject.program.preinstalled.iter().copied().collect(),
            },
            replaces_macros: !macros.any(|it| REPLACED_MACROS.contains(&it.name)),
        }
    }

    /// `selection` with `edits`, which outrank those of its plan for the same tokens. A text that
    /// cannot be planned is empty, and so does not compile.
    pub fn print(&self, selection: &Selection, edits: Vec<(SourceId, Edit)>) -> String {
        let program = self.subject.program;
        let Ok(mut plan) = rewrite::plan(program, selection, Layout::Minified) else {
            return String::new();
        };
        let replaced = edits.iter().filter(|(_, edit)| !edit.span.is_empty());
        let replaced: FxHashSet<_> = replaced.map(|(source, it)| (source, &it.span)).collect();
        for (source, planned) in &mut plan.edits {
            planned.retain(|edit| !replaced.contains(&(source, &edit.span)));
        }
        plan.add_edits(edits);
        emit(program, &plan, Layout::Minified, false).text + &undecided_macros()
    }

    /// Each function calls the mark with its own number.
    pub fn print_marked(&self, selection: &Selection) -> String {
        let (program, live) = (self.subject.program, &selection.live);
        let mut edits = Vec::new();
        for (number, &item) in self.subject.items.iter().enumerate() {
            let is_markable = || Signature::of(program, item).is_some_and(|it| !it.is_naked());
            let Some(body) =
                body_of(program, item).filter(|_| live.contains(item) && is_markable())
            else {
                continue;
            };
            let call = format!("crate::{MARK}::<{number}>();");
            let inner = attributes_from(program.tokens_of(item), body.start + 1, true);
            let start = inner.last().map_or(body.start + 1, |it| it.span.end);
            edits.push(match live.is_stub(item) {
                true => edit(
                    program[item].source,
                    body,
                    format!("{{ {call} loop {{}} }}"),
                ),
                false => edit(program[item].source, start..start, call),
            });
        }
        self.print(selection, edits) + &format!("const fn {MARK}<const N: u32>() {{}}\n")
    }

    pub fn query(&self, text: &str, world: &World) -> Query {
        Query {
            text: imitate(text, &world.options, self.replaces_macros),
            target: world.target.clone(),
            env: world.env.clone(),
            has_debug_assertions: world.is_debug(),
        }
    }

    pub fn probe(&self, text: &str, worlds: Vec<World>) -> Result<Vec<Probe>> {
        let queries: Vec<Query> = worlds.iter().map(|it| self.query(text, it)).collect();
        let answers = worlds.into_iter().zip(self.compiler.instances(&queries)?);
        Ok((answers.map(|(world, instances)| Probe { world, instances })).collect())
    }

    /// Whether `selection` compiles, with no instance or call that the probes lack.
    pub fn proves(&self, selection: &Selection, probes: &[Probe]) -> Result<bool> {
        let text = self.print(selection, Vec::new());
        let proofs = self.probe(&text, compiled(probes).cloned().collect())?;
        let expected = probes.iter().filter_map(|it| it.instances.as_ref());
        let mut pairs = proofs.into_iter().zip(expected);
        Ok(pairs.all(|(proof, all)| proof.instances.is_some_and(|it| it.are_among(all))))
    }
}

pub fn edit(source: SourceId, span: Span, text: String) -> (SourceId, Edit) {
    let action = Action::text(text);
    (source, Edit { span, action })
}

/// The worlds in which the program compiled.
pub fn compiled(probes: &[Probe]) -> impl Iterator<Item = &World> {
    let answered = probes.iter().filter(|it| it.instances.is_some());
    answered.map(|it| &it.world)
}

/// The numbers of the functions that have an instance in any world.
pub fn marks(probes: &[Probe]) -> FxHashSet<u32> {
    let answers = probes.iter().filter_map(|it| it.instances.as_ref());
    answers.flat_map(|it| &it.marks).copied().collect()
}
