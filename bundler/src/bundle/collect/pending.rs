//! Tries the waiting tasks again and again, until none is left.

use super::collector::Collector;
use super::context::Context;
use super::tasks::{Job, Outcome, Pending, Pressure, Task};
use crate::bundle::resolve::resolve_imports;
use anyhow::Result;

impl Collector<'_, '_> {
    pub(super) fn defer(&mut self, task: Task, cx: &Context) {
        let link = self.extend_textual_scope(None);
        self.pending.push(Pending {
            cx: cx.clone(),
            link,
            task,
        });
    }

    pub(super) fn settle(&mut self) -> Result<()> {
        'progress: loop {
            if std::mem::take(&mut self.has_new_names) {
                resolve_imports(&mut self.session.program, &self.imports, &self.glob_scopes);
            }
            for pressure in [
                Pressure::None,
                Pressure::Conditional,
                Pressure::Includes,
                Pressure::All,
            ] {
                if self.round(pressure)? {
                    continue 'progress;
                }
            }
            return Ok(());
        }
    }

    /// Returns whether anything was done.
    fn round(&mut self, pressure: Pressure) -> Result<bool> {
        // New work goes first, so that a runaway macro meets the recursion limit at once.
        let mut stack: Vec<(Pending, Pressure)> = self
            .pending
            .drain(..)
            .rev()
            .map(|it| (it, pressure))
            .collect();
        let mut waiting: Vec<Pending> = Vec::new();
        let mut jobs: Vec<(Job, Context, usize)> = Vec::new();
        let mut has_progressed = false;
        while let Some((Pending { cx, link, task }, pressure)) = stack.pop() {
            let outcome = self.in_place_of(link, |it| match task {
                Task::Call(call) => it.try_call(call, pressure, &cx),
                Task::Annotated(node) => it.try_annotated(node, pressure, &cx),
                Task::Derive(derive) => it.try_derive(derive, pressure, &cx),
            })?;
            has_progressed |= !matches!(outcome, Outcome::Waiting(_));
            match outcome {
                Outcome::Done => {}
                Outcome::Waiting(task) => waiting.push(Pending { cx, link, task }),
                Outcome::Run(job) => jobs.push((job, cx, link)),
            }
            stack.extend(self.pending.drain(..).rev().map(|it| (it, Pressure::None)));
        }
        self.pending = waiting;
        self.run_jobs(jobs)?;
        Ok(has_progressed)
    }

    /// Runs `work` with the textual scope of the place that `link` holds.
    pub(super) fn in_place_of<T>(&mut self, link: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.textual = self.view().macro_links[link].older;
        let result = work(self);
        self.session.program.macro_links[link].older = self.textual;
        result
    }
}
