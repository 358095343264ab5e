//! Runs a batch of calls of procedural macros, and reads what each returns in its caller's place.

use super::collector::Collector;
use super::context::Context;
use super::directory::Directory;
use super::tasks::{Call, Job};
use crate::bundle::expand::procedural::{exports, text};
use crate::bundle::program::{Item, ItemId, ItemKind};
use crate::bundle::sources::{Kind, Token, intern};
use crate::bundle::syntax::Shape;
use crate::toolchain::proc_macros::{self, Output};
use anyhow::Result;

impl Collector<'_, '_> {
    /// A crate of procedural macros is a module that holds only their names.
    pub(super) fn procedural_crate(&mut self) -> Result<()> {
        let (krate, path) = (self.krate, self.view().graph[self.krate].root_file.clone());
        self.program().inputs.insert(path.clone());
        let source = self.program().sources.add_file(path.clone(), krate, "")?;
        let cx = self.add_root(source, Directory::of_file(path, None, None));
        for found in exports(self.session.graph, krate)? {
            let name = intern(&found.name);
            let item = Item {
                name,
                ..self.blank(ItemKind::ProcMacro(found.kind), 0..0, &cx)
            };
            let item = self.program().add_item(item);
            self.bind(cx.scope, name, item);
        }
        Ok(())
    }

    pub(super) fn function_job(&self, call: &Call, macros: &[ItemId], cx: &Context) -> Option<Job> {
        let provider = *macros
            .iter()
            .find(|&&item| matches!(self.view()[item].kind, ItemKind::ProcMacro(_)))?;
        let input =
            text::print_as_typed(&self.view().sources, &self.tokens(cx)[call.input.clone()]);
        Some(Job {
            provider,
            item: call.item,
            arguments: String::new(),
            input,
            span: call.input.clone(),
            origin: call.origin,
        })
    }

    /// Each job comes with its context and its place in textual scope.
    pub(super) fn run_jobs(&mut self, jobs: Vec<(Job, Context, usize)>) -> Result<()> {
        if jobs.is_empty() {
            return Ok(());
        }
        let program = &self.session.program;
        let call = |(job, cx, _): &(Job, Context, usize)| proc_macros::Call {
            provider: program[job.provider].krate,
            name: program[job.provider].name,
            caller: self.krate,
            arguments: job.arguments.clone(),
            input: job.input.clone(),
            literals: (program.sources.tokens(cx.source)[job.span.clone()].iter())
                .filter_map(|it| (it.kind == Kind::Literal).then_some(it.text))
                .collect(),
        };
        let calls: Vec<proc_macros::Call> = jobs.iter().map(call).collect();
        let outputs = self.session.expander.expand(&calls)?;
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
        let tokens = sources.tokenize_output(output.text.clone(), krate, job.origin)?;
        let input = (&input[job.span.clone()], job.input.as_str());
        let tokens = text::reunite(tokens, &output, input, own_mark, sources);
        let source = sources.add_expansion(tokens, job.origin)?;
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
