//! Runs a batch of calls of procedural macros, and reads what each returns in its caller's place.

use super::builder::Builder;
use super::context::Context;
use super::directory::Directory;
use super::tasks::{Call, Job};
use super::walker::Walker;
use crate::bundle::editions::{Migration, migrate_generated};
use crate::bundle::expand::procedural::{exports, read_root, text};
use crate::bundle::program::*;
use crate::bundle::sources::{Token, intern};
use crate::bundle::syntax::Shape;
use crate::toolchain::Memo;
use crate::toolchain::crate_graph::{CrateGraph, CrateId};
use crate::toolchain::proc_macros::{self, Host, Output};
use anyhow::Result;
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Expander<'a> {
    pub host: Host<'a>,
    /// By caller: the outputs in the bundle's edition.
    migrated: BTreeMap<CrateId, Memo<Output>>,
}

impl<'a> Expander<'a> {
    pub fn new(graph: &'a CrateGraph) -> Self {
        Self {
            host: Host::new(graph, graph.edition(), read_root),
            migrated: BTreeMap::new(),
        }
    }

    /// Each job comes with its context and its place in textual scope.
    pub fn run(&mut self, walker: &mut Walker, jobs: Vec<(Job, Context, usize)>) -> Result<()> {
        if jobs.is_empty() {
            return Ok(());
        }
        let (program, caller) = (&*walker.builder.program, walker.builder.krate);
        let call = |(job, ..): &(Job, Context, usize)| proc_macros::Call {
            provider: program[job.provider].krate,
            name: program[job.provider].name,
            caller,
            arguments: job.arguments.clone(),
            input: job.input.clone(),
        };
        let calls: Vec<proc_macros::Call> = jobs.iter().map(call).collect();
        let outputs = self.host.expand(&calls)?.into_iter().zip(&calls);
        for ((job, cx, link), (output, call)) in jobs.into_iter().zip(outputs) {
            let output = output.map_err(|panic| {
                let message = format!("macro `{}` failed: {panic}", call.name);
                walker.builder.error(job.origin, message)
            })?;
            let output = self.migrate(walker.builder.graph, output, call)?;
            refuse_lost_grouping(&mut walker.builder, &job, &cx);
            walker.textual.resume(walker.builder.program, link);
            read_output(walker, &job, &output, &cx)?;
            walker.textual.suspend(walker.builder.program, link);
        }
        Ok(())
    }

    fn migrate(
        &mut self,
        graph: &CrateGraph,
        output: Output,
        call: &proc_macros::Call,
    ) -> Result<Rc<Output>> {
        let migration = Migration::of(graph, call.provider);
        if !migration.is_needed() {
            return Ok(output.into());
        }
        let memo = self.migrated.entry(call.caller);
        let memo = memo.or_insert_with(|| graph.memo("macro-outputs", call.caller));
        memo.recall(&(&output, migration), || {
            Ok(migrate_generated(&output, migration))
        })
    }
}

/// A crate of procedural macros is a module that holds only their names.
pub fn procedural_crate(builder: &mut Builder) -> Result<()> {
    let (krate, path) = (
        builder.krate,
        builder.graph[builder.krate].root_file.clone(),
    );
    builder.program.inputs.insert(path.clone());
    let source = builder.program.sources.add_file(path.clone(), krate, "")?;
    let cx = builder.add_root(source, Directory::of_file(path, None, None));
    for found in exports(builder.graph, krate)? {
        let item = builder.add(ItemKind::ProcMacro(found.kind), 0..0, &cx);
        builder.name(item, intern(&found.name));
    }
    Ok(())
}

pub fn function_job(
    builder: &Builder,
    call: &Call,
    macros: &[ItemId],
    cx: &Context,
) -> Option<Job> {
    let provider = *macros
        .iter()
        .find(|&&item| matches!(builder[item].kind, ItemKind::ProcMacro(_)))?;
    let input = text::print_as_typed(
        &builder.program.sources,
        &builder.tokens(cx)[call.input.clone()],
    );
    Some(Job {
        provider,
        item: call.item,
        arguments: String::new(),
        input,
        span: call.input.clone(),
        origin: call.origin,
    })
}

pub fn read_output(walker: &mut Walker, job: &Job, output: &Output, cx: &Context) -> Result<()> {
    let (krate, input) = (walker.builder.krate, walker.builder.tokens(cx));

    let program = &mut *walker.builder.program;
    let (provider, sources) = (program[job.provider].krate, &mut program.sources);
    let own_mark = sources.new_mark();
    let tokens = sources.tokenize_output(output.text.clone(), krate, job.origin)?;
    let is_generated = |it: &&Token| {
        let offset = sources.spelling(it.origin).start as usize;
        output.generated.binary_search(&offset).is_ok()
    };
    (program.generated).extend(
        tokens
            .iter()
            .filter(is_generated)
            .map(|it| (it.origin, provider)),
    );
    let input = (&input[job.span.clone()], job.input.as_str());
    let tokens = text::reunite(tokens, output, input, own_mark, sources);
    let source = sources.add_expansion(tokens, job.origin)?;
    // The items that stand in for an item are read as a list, even in a block.
    let is_item = walker.builder[job.item]
        .invocation()
        .is_some_and(|it| it.is_item);
    let shape = if is_item && cx.shape == Shape::Statements {
        Shape::Items
    } else {
        cx.shape
    };
    walker.read_expansions(
        job.item,
        &[source],
        job.origin,
        &cx.among(shape, cx.container),
    )?;
    walker.builder.inline_enclosing(source);
    Ok(())
}

/// rustc forgets the grouping of an `$expression` if the macro rebuilds its tokens.
fn refuse_lost_grouping(builder: &mut Builder, job: &Job, cx: &Context) {
    let sources = &builder.program.sources;
    let is_added = |it: &Token| it.text == "(" && sources.spelled(it.origin) == "$";
    if builder.tokens(cx)[job.span.clone()].iter().any(is_added) {
        let message = "a macro's argument reaches this procedural macro beside an operator; the bundle keeps it \
                           together, and Cargo's build may not, so put it in parentheses";
        builder.doubt(job.item, job.origin, message);
    }
}
