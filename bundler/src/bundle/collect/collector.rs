//! Reads one crate, and tries its pending tasks again and again until none is left.

use super::annotations::{try_annotated, try_derive};
use super::builder::Builder;
use super::built_in::judges_macro;
use super::context::Context;
use super::crate_attributes::reconcile_crates;
use super::procedural::{Expander, function_job, procedural_crate};
use super::tasks::{Attempt, Call, Pending, Pressure, Task};
use super::textual_scope::local_inner_supplier;
use super::walker::Walker;
use crate::bundle::program::*;
use crate::bundle::resolve::{MacroMeaning, resolve_macro};
use crate::bundle::sources::Tokens;
use crate::bundle::syntax::Shape;
use crate::bundle::syntax::standard::takes_code;
use crate::toolchain::crate_graph::{CrateGraph, CrateId};
use anyhow::Result;

pub struct Collector<'a, 'g> {
    walker: Walker<'a>,
    expander: &'a mut Expander<'g>,
}

impl<'a, 'g> Collector<'a, 'g> {
    /// Also reads the crates that it names, unless they are in `program` already.
    pub fn read(
        program: &'a mut Program,
        graph: &'a CrateGraph,
        expander: &'a mut Expander<'g>,
        krate: CrateId,
    ) -> Result<()> {
        if program.crates[krate.0].root.is_some() {
            return Ok(());
        }
        graph.run_build_script(krate)?;
        let mut builder = Builder::new(program, graph, krate);
        if graph[krate].is_proc_macro {
            return procedural_crate(&mut builder);
        }
        let walker = Walker::new(builder);
        let mut collector = Self { walker, expander };
        let root = collector.walker.crate_root()?;
        while collector.advance()? {}
        if krate == graph.root {
            reconcile_crates(&mut collector.walker.builder, &root);
        }
        Ok(())
    }

    fn read_wanted_crates(&mut self) -> Result<()> {
        let builder = &mut self.walker.builder;
        for krate in std::mem::take(&mut builder.wanted) {
            Collector::read(builder.program, builder.graph, self.expander, krate)?;
        }
        Ok(())
    }

    /// Presses no harder than it must to get a task done. Returns false if none is left.
    fn advance(&mut self) -> Result<bool> {
        self.read_wanted_crates()?;
        self.walker.builder.resolve_imports();
        for pressure in Pressure::RISING {
            if self.round(pressure)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether anything was done.
    fn round(&mut self, pressure: Pressure) -> Result<bool> {
        // New work goes first, so that a runaway macro meets the recursion limit at once.
        let pending = self.walker.pending.drain(..).rev();
        let mut stack: Vec<(Pending, Pressure)> = pending.map(|it| (it, pressure)).collect();
        let (mut waiting, mut jobs) = (Vec::new(), Vec::new());
        let mut has_progressed = false;
        while let Some((Pending { cx, link, task }, pressure)) = stack.pop() {
            self.read_wanted_crates()?;
            self.walker
                .textual
                .resume(self.walker.builder.program, link);
            let attempt = match task {
                Task::Call(call) => self.try_call(call, pressure, &cx)?,
                Task::Annotated(node) => try_annotated(&mut self.walker, node, pressure, &cx)?,
                Task::Derive(derive) => try_derive(&mut self.walker.builder, derive, pressure, &cx),
            };
            self.walker
                .textual
                .suspend(self.walker.builder.program, link);
            has_progressed |= !matches!(attempt, Attempt::Waiting(_));
            match attempt {
                Attempt::Done => {}
                Attempt::Waiting(task) => waiting.push(Pending { cx, link, task }),
                Attempt::Run(job) => jobs.push((job, cx, link)),
            }
            let added = self.walker.pending.drain(..).rev();
            stack.extend(added.map(|it| (it, Pressure::None)));
        }
        self.walker.pending = waiting;
        self.expander.run(&mut self.walker, jobs)?;
        Ok(has_progressed)
    }

    fn try_call(&mut self, call: Call, pressure: Pressure, cx: &Context) -> Result<Attempt> {
        let (textual, is_definite) = self
            .walker
            .textual
            .candidates(self.walker.builder.program, &call);
        let mut meaning = if is_definite {
            MacroMeaning::default()
        } else {
            resolve_macro(
                self.walker.builder.program,
                &call.path,
                local_inner_supplier(self.walker.builder.program, &call),
            )
        };
        let is_ready = is_definite
            || !meaning.macros.is_empty()
            || !textual.is_empty() && pressure >= Pressure::Conditional;
        if !is_ready {
            let turn = if call.name() == "include" {
                Pressure::Includes
            } else {
                Pressure::All
            };
            if pressure < turn {
                return Ok(Attempt::Waiting(Task::Call(call)));
            }
            // A macro of another crate may spell the name of a file.
            if call.name().starts_with("include") {
                let tokens = self.walker.builder.tokens(cx);
                let heads = call.input.clone().filter(|&at| tokens.text(at + 1) == "::");
                heads.for_each(|at| self.walker.builder.require(tokens[at].name()));
                self.read_wanted_crates()?;
            }
            return judges_macro(&mut self.walker, &call, cx).map(|()| Attempt::Done);
        }
        meaning.macros.retain(|item| !textual.contains(item));
        meaning.macros.extend(textual);
        if let Some(job) = function_job(&self.walker.builder, &call, &meaning.macros, cx) {
            return Ok(Attempt::Run(job));
        }
        let program = &*self.walker.builder.program;
        let is_certain = |item: &ItemId| program.conditions(*item).is_empty();
        let is_always_ours = is_definite
            || meaning.macros.iter().any(is_certain) && meaning.via.iter().all(is_certain);
        self.walker.expand_call(&call, meaning, cx)?;
        if !is_always_ours
            && cx.shape == Shape::Statements
            && call.path.segments.len() == 1
            && takes_code(call.name())
        {
            self.walker.foreign_input(call.input, cx)?;
        }
        Ok(Attempt::Done)
    }
}
