//! Runs a batch of calls, and reads what each returns in its caller's place.

use super::super::{Collector, Context};
use super::text;
use crate::pipeline::program::ItemId;
use crate::pipeline::sources::{Origin, Span, Token};
use crate::pipeline::syntax::Shape;
use crate::toolchain::proc_macros::{self, Output, Provenance};
use anyhow::Result;

pub struct Job {
    pub(super) provider: ItemId,
    /// The invocation that the output belongs to.
    pub(super) item: ItemId,
    pub(super) arguments: String,
    pub(super) input: String,
    /// The tokens that the input was printed from.
    pub(super) span: Span,
    pub(super) origin: Origin,
}

impl Collector<'_, '_> {
    /// Each job comes with its context and its place in textual scope.
    pub(in super::super) fn run_jobs(&mut self, jobs: Vec<(Job, Context, usize)>) -> Result<()> {
        if jobs.is_empty() {
            return Ok(());
        }
        let program = &self.session.program;
        let call = |(job, ..): &(Job, Context, usize)| proc_macros::Call {
            provider: program[job.provider].krate,
            name: program[job.provider].name,
            caller: self.krate,
            arguments: job.arguments.clone(),
            input: job.input.clone(),
        };
        let calls: Vec<proc_macros::Call> = jobs.iter().map(call).collect();
        let outputs = self.session.host.expand(&calls)?;
        for ((job, cx, link), output) in jobs.into_iter().zip(outputs) {
            let name = self.view()[job.provider].name;
            let failed = |message: String| {
                self.view()
                    .sources
                    .error(job.origin, format!("macro `{name}` failed: {message}"))
            };
            let output = output.map_err(failed)?;
            self.warn_of_lost_grouping(&job, &cx);
            self.in_place_of(link, |it| it.read_output(&job, output, &cx))?;
        }
        Ok(())
    }

    pub(super) fn read_output(&mut self, job: &Job, output: Output, cx: &Context) -> Result<()> {
        let (krate, input) = (self.krate, self.tokens(cx));
        self.session.expansions += 1;
        let own_mark = self.session.expansions;
        let sources = &mut self.session.program.sources;
        let mut tokens = sources.tokenize_output(output.text, krate, job.origin)?;
        let offsets: Vec<usize> = tokens
            .iter()
            .map(|it| sources.spelling(it.origin).start as usize)
            .collect();
        let input = &input[job.span.clone()];
        text::restore(&mut tokens, input);
        let positions = text::positions_by_offset(&job.input, input);
        let mut copied: Vec<Option<usize>> = vec![None; tokens.len()];
        for (at, offset) in offsets.iter().enumerate() {
            match output.provenance.get(offset) {
                Some(Provenance::Hygienic) => tokens[at].mark = own_mark,
                Some(Provenance::Input(start)) => copied[at] = positions.get(start).copied(),
                None => {}
            }
            tokens[at].mark = copied[at].map_or(tokens[at].mark, |it| input[it].mark);
        }
        let source = sources.add_expansion(text::regroup(&tokens, &copied, input), job.origin)?;
        // The items that stand in for an item are read as a list, even in a block.
        let is_item = self.view()[job.item]
            .invocation()
            .is_some_and(|it| it.is_item);
        let shape = if is_item && cx.shape == Shape::Statements {
            Shape::Items
        } else {
            cx.shape
        };
        self.read_expansions(
            job.item,
            &[source],
            job.origin,
            &Context {
                shape,
                ..cx.clone()
            },
        )?;
        self.inline_enclosing(source);
        Ok(())
    }

    /// rustc forgets the grouping of an `$expression` if the macro rebuilds its tokens.
    fn warn_of_lost_grouping(&mut self, job: &Job, cx: &Context) {
        let sources = &self.view().sources;
        let is_added = |it: &Token| it.text == "(" && sources.spelled(it.origin) == "$";
        if self.tokens(cx)[job.span.clone()].iter().any(is_added) {
            let message = "a macro's argument reaches this procedural macro beside an operator; the bundle keeps it \
                           together, and Cargo's build may not, so put it in parentheses";
            self.warn_if_live(job.item, job.origin, message.to_owned());
        }
    }
}
