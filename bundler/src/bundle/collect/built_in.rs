//! Macros that the judge expands. Those of std that read Cargo's surroundings are settled here.

use super::collector::Collector;
use super::context::Context;
use super::directory::Directory;
use super::eager::not_from_cargo;
use super::tasks::Call;
use crate::bundle::program::*;
use crate::bundle::sources::{self, Span, Tokens};
use crate::bundle::syntax::Shape;
use crate::bundle::syntax::cfg::{Truth, is_judge_flag};
use crate::bundle::syntax::standard::takes_code;
use anyhow::Result;

/// A call's value as a literal, or why it has none.
type Literal = Result<String, String>;

impl Collector<'_, '_> {
    pub(super) fn judges_macro(&mut self, call: &Call, cx: &Context) -> Result<()> {
        let input = call.input.clone();
        self.mention(cx, Mention::Macro(call.path.clone()));
        if let Some(invocation) = self.program()[call.item].invocation_mut() {
            invocation.path = None;
        }
        let is_item = cx.shape != Shape::Statements;
        match call.name() {
            "include" => return self.include(call, cx),
            "include_str" | "include_bytes" | "env" | "option_env" => self.bake(call, cx),
            "cfg" => self.cfg_macro(call, cx),
            "stringify" => self.stringify(input, cx),
            name => {
                match name {
                    "write" | "writeln" => self.mention(cx, Mention::Method("write_fmt", cx.scope)),
                    "cfg_select" => self.cfg_select(input.clone(), cx),
                    _ => {}
                }
                match name {
                    "thread_local" if is_item => self.thread_local(call, cx),
                    "global_asm" => self.program()[call.item].root = Some(Root::Linker),
                    // In an item's place, these only stop the build for a target that the module cannot serve.
                    _ if name == "compile_error" || takes_code(name) => {
                        self.program()[call.item].follows_parent = true
                    }
                    _ if is_item => self.make_opaque(call.item),
                    _ => {}
                }
                return self.foreign_input(input, cx);
            }
        }
        Ok(())
    }

    /// The program sees this text, so it stays as typed, without the `r#` that a new keyword got.
    fn stringify(&mut self, input: Span, cx: &Context) {
        let (tokens, mut start) = (self.tokens(cx), input.start);
        for at in input.clone() {
            if self.session.escaped.contains(&tokens[at].origin) {
                self.patch(cx, start..at, Change::Preserve, Need::Required);
                self.patch(
                    cx,
                    at..at + 1,
                    Change::Replace(tokens[at].name().to_owned()),
                    Need::Required,
                );
                self.inline_enclosing(cx.source);
                start = at + 1;
            }
        }
        self.patch(cx, start..input.end, Change::Preserve, Need::Required);
    }

    fn first_argument(&mut self, call: &Call, cx: &Context) -> Result<String, String> {
        let tokens = self.tokens(cx);
        let first = tokens.split_commas(call.input.clone()).into_iter().next();
        let first = first.ok_or_else(|| format!("`{}!` needs an argument", call.name()))?;
        self.text_of(first, cx)
    }

    fn include(&mut self, call: &Call, cx: &Context) -> Result<()> {
        let found = self
            .first_argument(call, cx)
            .map_err(anyhow::Error::msg)
            .and_then(|path| {
                let directory = Directory::of_file(
                    cx.directory.included(&path),
                    None,
                    Some(cx.directory.clone()),
                );
                directory.check_nesting()?;
                Ok((self.read(&directory.file)?, directory))
            });
        let (text, directory) = match found {
            Ok(found) => found,
            Err(_) if !self.view().conditions(call.item).is_empty() => return Ok(()),
            Err(error) => return Err(self.view().sources.error(call.origin, error)),
        };
        let source = self.load(&directory.file, text)?;
        self.read_expansions(
            call.item,
            &[source],
            call.origin,
            &Context {
                directory,
                ..cx.clone()
            },
        )?;
        self.inline_enclosing(source);
        Ok(())
    }

    /// Replaces a call by the literal that it stands for.
    fn bake(&mut self, call: &Call, cx: &Context) {
        let literal = self
            .first_argument(call, cx)
            .and_then(|argument| match call.name() {
                "env" | "option_env" => self.variable(&argument, call),
                _ => self.file_literal(&argument, call, cx).map(Some),
            });
        let span = self.view()[call.item].span.clone();
        match literal {
            Ok(Some(literal)) => self.patch(cx, span, Change::Replace(literal), Need::Required),
            Ok(None) => {}
            Err(message) => {
                let is_fatal = self.view().conditions(call.item).is_empty();
                self.program()[call.item].hazards.push(Hazard {
                    origin: call.origin,
                    message,
                    is_fatal,
                });
            }
        }
    }

    fn file_literal(&mut self, path: &str, call: &Call, cx: &Context) -> Literal {
        let path = cx.directory.included(path);
        if call.name() == "include_str" {
            let text = self.read(&path).map_err(|error| error.to_string())?;
            return Ok(format!("{text:?}"));
        }
        self.program().inputs.insert(path.clone());
        let bytes = sources::read(&path)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        Ok(format!("b\"{}\"", bytes.escape_ascii()))
    }

    /// `None` leaves the call for the judge.
    fn variable(&mut self, name: &str, call: &Call) -> Result<Option<String>, String> {
        let is_optional = call.name() == "option_env";
        match self.configuration().krate.env.get(name) {
            Some(value) if std::path::Path::new(value).is_absolute() => Err(format!(
                "`{name}` is a path on this machine, which the judge does not have; embed the data with `include_str!`"
            )),
            Some(value) if is_optional => {
                Ok(Some(format!("::core::option::Option::Some({value:?})")))
            }
            Some(value) => Ok(Some(format!("{value:?}"))),
            None if is_judge_flag(name) => Ok(None),
            None if is_optional => {
                let message = format!(
                    "`{name}` is not written into the bundle: the judge's environment decides it"
                );
                self.warn_if_live(call.item, call.origin, message);
                Ok(None)
            }
            None => Err(not_from_cargo(name)),
        }
    }

    fn cfg_macro(&mut self, call: &Call, cx: &Context) {
        let mut patches: Vec<Patch> = Vec::new();
        let predicate = self
            .tokens(cx)
            .split_commas(call.input.clone())
            .into_iter()
            .next();
        let truth = predicate.map(|predicate| self.predicate(predicate, &mut patches, cx));
        self.program()[call.item].patches.extend(patches);
        if let Some(Truth::Known(value)) = truth {
            let span = self.view()[call.item].span.clone();
            self.patch(cx, span, Change::Replace(value.to_string()), Need::Tidy);
        }
    }

    /// Decides the options in each `predicate => …` arm.
    fn cfg_select(&mut self, arms: Span, cx: &Context) {
        let tokens = self.tokens(cx);
        let mut patches: Vec<Patch> = Vec::new();
        let mut start = arms.start;
        for at in tokens.trees(arms) {
            if matches!(tokens.text(at), "{" | ",") {
                start = tokens.tree_end(at);
            } else if (tokens.text(at), tokens.text(at + 1)) == ("=", ">")
                && tokens.text(start) != "_"
            {
                self.predicate(start..at, &mut patches, cx);
            }
        }
        self.program()[cx.owner].patches.extend(patches);
    }

    /// Makes the call an item that bears the names of the statics in it.
    fn thread_local(&mut self, call: &Call, cx: &Context) {
        let tokens = self.tokens(cx);
        let words = || {
            call.input
                .clone()
                .filter(|&at| tokens.text(at) == "static" && tokens.is_word(at + 1))
        };
        let item = &mut self.session.program[call.item];
        item.kind = ItemKind::Value;
        item.name = words().next().map_or("", |at| tokens[at + 1].name());
        if call.input.clone().any(|at| tokens.text(at) == "pub") {
            item.visibility = Visibility::Public;
        }
        for at in words() {
            self.bind(cx.scope, tokens[at + 1].name(), call.item);
        }
    }
}
