//! Procedural macros. A judge cannot run them, so each call is replaced by its output.

mod text;

use super::attributes::{Attributes, Meta};
use super::code::path_words;
use super::files::Directory;
use super::invocations::Call;
use super::lints::is_for_tool;
use super::pending::{Outcome, Pressure, Task};
use super::{Collector, Context};
use crate::pipeline::proc_macros::{self, Kind, Output, Provenance};
use crate::pipeline::program::*;
use crate::pipeline::resolve::resolve_macro;
use crate::pipeline::sources::{Origin, Span, Token, Tokens, intern};
use crate::pipeline::syntax::attribute::{arguments, attribute_at, is_built_in};
use crate::pipeline::syntax::cfg::conjunction;
use crate::pipeline::syntax::{Node, Shape};
use anyhow::Result;

/// One name in a `#[derive(…)]`.
pub struct Derive {
    subject: ItemId,
    path: Path,
    name: Span,
    conditions: Vec<String>,
}

pub struct Job {
    provider: ItemId,
    /// The invocation that the output belongs to.
    item: ItemId,
    arguments: String,
    input: String,
    /// The tokens that the input was printed from.
    span: Span,
    origin: Origin,
}

impl Collector<'_, '_> {
    /// A crate of procedural macros is a module that holds only their names.
    pub(super) fn procedural_crate(&mut self) -> Result<()> {
        let (krate, path) = (self.krate, self.view().graph[self.krate].root_file.clone());
        self.program().inputs.insert(path.clone());
        let source = self.program().sources.add_file(path.clone(), krate, "")?;
        let cx = self.add_root(source, Directory::of_file(path, None, None));
        for found in self.session.host.list(krate)? {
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

    fn has_procedural_macros(&self) -> bool {
        self.view()
            .graph
            .crates
            .iter()
            .any(|krate| krate.is_proc_macro)
    }

    fn path_in(&mut self, span: &Span, cx: &Context) -> Result<Path> {
        let (global, words) = path_words(&self.tokens(cx), span.start);
        self.path(global, &words, None, cx)
    }

    fn provider(&self, path: &Path, is_wanted: impl Fn(&Kind) -> bool) -> Option<ItemId> {
        let macros = resolve_macro(self.view(), path, None).macros;
        macros.into_iter().find(
            |&item| matches!(&self.view()[item].kind, ItemKind::ProcMacro(kind) if is_wanted(kind)),
        )
    }

    pub(super) fn may_have_attribute_macro(
        &mut self,
        attributes: &Attributes,
        cx: &Context,
    ) -> Result<bool> {
        let tokens = self.tokens(cx);
        let mut custom = custom_metas(&tokens, attributes).peekable();
        let is_candidate = custom.peek().is_some() && self.has_procedural_macros();
        custom.try_for_each(|meta| self.path_in(&meta.span, cx).map(drop))?;
        Ok(is_candidate)
    }

    pub(super) fn defer_annotated(&mut self, node: &Node, cx: &Context) {
        self.defer(Task::Annotated(node.clone()), cx);
    }

    /// Notes the attributes and derives of `item`, which stay unless they turn out to be ours.
    pub(super) fn attribute_mentions(
        &mut self,
        attributes: &Attributes,
        cx: &Context,
        item: ItemId,
    ) -> Result<()> {
        let tokens = self.tokens(cx);
        for meta in custom_metas(&tokens, attributes) {
            let path = self.path_in(&meta.span, cx)?;
            self.program()[item].mentions.push(Mention::Macro(path));
        }
        for meta in attributes.named(&tokens, "derive") {
            for name in tokens.split_commas(arguments(&tokens, &meta.span)) {
                let path = self.path_in(&tokens.peel(name.clone()), cx)?;
                if self.has_procedural_macros() {
                    let conditions = meta.conditions.clone();
                    self.defer(
                        Task::Derive(Derive {
                            subject: item,
                            path,
                            name,
                            conditions,
                        }),
                        cx,
                    );
                } else {
                    self.program()[item].mentions.push(Mention::Macro(path));
                }
            }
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

    pub(super) fn try_annotated(
        &mut self,
        node: Node,
        pressure: Pressure,
        cx: &Context,
    ) -> Result<Outcome> {
        let tokens = self.tokens(cx);
        let attributes = self.attributes(node.span.start, false, cx);
        for meta in custom_metas(&tokens, &attributes) {
            let path = self.path_in(&meta.span, cx)?;
            let Some(provider) = self.provider(&path, |kind| *kind == Kind::Attribute) else {
                continue;
            };
            let item = self.add_output_holder(node.span.clone(), attributes.conditions.clone(), cx);
            let others = attributes
                .metas
                .iter()
                .filter(|other| other.span != meta.span);
            let input = text::attributes(&tokens, others)
                + &text::print_as_typed(
                    &self.view().sources,
                    &tokens[attributes.end..node.span.end],
                );
            let (span, origin) = (node.span.clone(), tokens[meta.span.start].origin);
            let arguments = text::print_as_typed(
                &self.view().sources,
                &tokens[arguments(&tokens, &meta.span)],
            );
            let job = Job {
                provider,
                item,
                arguments,
                input,
                span,
                origin,
            };
            if meta.conditions.is_empty() {
                return Ok(Outcome::Run(job));
            }
            // The judge decides whether the attribute applies, so it gets the item both ways.
            let (condition, attribute) = (
                conjunction(&meta.conditions),
                text::print(&tokens[meta.span.clone()]),
            );
            let text = format!(
                "#[cfg({condition})]\n#[{attribute}]\n{0}\n#[cfg(not({condition}))]\n{0}",
                job.input
            );
            return self
                .read_output(
                    &job,
                    Output {
                        text,
                        provenance: Default::default(),
                    },
                    cx,
                )
                .map(|()| Outcome::Done);
        }
        if pressure < Pressure::Conditional {
            return Ok(Outcome::Waiting(Task::Annotated(node)));
        }
        self.item(&node, attributes, cx).map(|()| Outcome::Done)
    }

    pub(super) fn try_derive(
        &mut self,
        derive: Derive,
        pressure: Pressure,
        cx: &Context,
    ) -> Result<Outcome> {
        let subject = derive.subject;
        let Some(provider) =
            self.provider(&derive.path, |kind| matches!(kind, Kind::Derive { .. }))
        else {
            if pressure < Pressure::All {
                return Ok(Outcome::Waiting(Task::Derive(derive)));
            }
            self.program()[subject]
                .mentions
                .push(Mention::Macro(derive.path));
            return Ok(Outcome::Done);
        };
        let (tokens, span) = (self.tokens(cx), self.view()[subject].span.clone());
        let origin = tokens[derive.name.start].origin;
        let on_subject = Context {
            owner: subject,
            ..cx.clone()
        };
        let input = self.derive_input(provider, origin, &on_subject);
        self.remove_derive(derive.name, &on_subject);
        let conditions = [self.view()[subject].conditions.clone(), derive.conditions].concat();
        let item = self.add_output_holder(span.end..span.end, conditions, cx);
        Ok(Outcome::Run(Job {
            provider,
            item,
            arguments: String::new(),
            input,
            span,
            origin,
        }))
    }

    /// The text of `cx.owner` with its `cfg`s applied. Also drops the provider's helper attributes.
    fn derive_input(&mut self, provider: ItemId, origin: Origin, cx: &Context) -> String {
        let (tokens, subject) = (self.tokens(cx), &self.view()[cx.owner]);
        let removals = subject
            .patches
            .iter()
            .filter(|patch| patch.change == Change::Remove);
        let (removed, span): (Vec<Span>, Span) = (
            removals.map(|it| it.span.clone()).collect(),
            subject.span.clone(),
        );
        let helpers = match &self.view()[provider].kind {
            ItemKind::ProcMacro(Kind::Derive { helpers }) => helpers.clone(),
            _ => Vec::new(),
        };
        let (mut input, mut at) = (String::new(), span.start);
        while at < span.end {
            if let Some(removed) = removed.iter().find(|removed| removed.start == at) {
                at = removed.end;
            } else if attribute_at(&tokens, at).is_some_and(|attribute| !attribute.is_inner) {
                let attributes = self.attributes(at, false, cx);
                if at > span.start && !attributes.conditions.is_empty() {
                    let message = "a derive macro cannot be run ahead of a `cfg` that the judge decides; put the `cfg` on the whole type";
                    self.refuse_if_live(cx.owner, origin, message.to_owned());
                }
                input += &text::attributes(
                    &tokens,
                    attributes
                        .metas
                        .iter()
                        .filter(|meta| meta.name(&tokens) != "derive"),
                );
                for meta in attributes
                    .metas
                    .iter()
                    .filter(|meta| helpers.iter().any(|it| it == meta.name(&tokens)))
                {
                    self.drop_attribute(meta, cx);
                }
                at = attributes.end;
            } else {
                input += &text::print(&tokens[at..=at]);
                at += 1;
            }
        }
        input
    }

    fn remove_derive(&mut self, name: Span, cx: &Context) {
        let tokens = self.tokens(cx);
        if (tokens.before(name.start, 1), tokens.text(name.end)) == ("(", ")") {
            return self.drop_attribute(
                &Meta {
                    span: name.start - 2..name.end + 1,
                    conditions: Vec::new(),
                },
                cx,
            );
        }
        let end = name.end + usize::from(tokens.text(name.end) == ",");
        self.patch(cx, name.start..end, Change::RemoveAttribute, Need::Required);
    }

    fn add_output_holder(&mut self, span: Span, conditions: Vec<String>, cx: &Context) -> ItemId {
        let kind = ItemKind::Invocation(Box::new(Invocation {
            is_item: true,
            ..Invocation::default()
        }));
        let item = Item {
            conditions,
            ..self.blank(kind, span, cx)
        };
        self.program().add_item(item)
    }

    /// Each job comes with its context and its place in textual scope.
    pub(super) fn run_jobs(&mut self, jobs: Vec<(Job, Context, usize)>) -> Result<()> {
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
            self.in_place_of(link, |it| it.read_output(&job, output, &cx))?;
        }
        Ok(())
    }

    fn read_output(&mut self, job: &Job, output: Output, cx: &Context) -> Result<()> {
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
        let marks = text::marks_by_offset(&job.input, input);
        for (token, offset) in tokens.iter_mut().zip(offsets) {
            match output.provenance.get(&offset) {
                Some(Provenance::Hygienic) => token.mark = own_mark,
                Some(Provenance::Input(at)) => token.mark = *marks.get(at).unwrap_or(&token.mark),
                None => {}
            }
        }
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
}

/// The attributes that neither rustc nor a tool defines.
fn custom_metas<'a>(
    tokens: &'a [Token],
    attributes: &'a Attributes,
) -> impl Iterator<Item = &'a Meta> {
    let is_custom = |meta: &&Meta| {
        !meta.span.is_empty() && !is_built_in(meta.name(tokens)) && !is_for_tool(tokens, &meta.span)
    };
    attributes.metas.iter().filter(is_custom)
}
