//! Macros that the judge expands. Those of std that read Cargo's surroundings are settled here.

use super::attributes::read_predicate;
use super::context::Context;
use super::directory::Directory;
use super::eager::{not_from_cargo, text_of};
use super::tasks::Call;
use super::walker::Walker;
use crate::bundle::program::*;
use crate::bundle::sources::{self, Span, Tokens};
use crate::bundle::syntax::Shape;
use crate::bundle::syntax::cfg::{Truth, is_judge_flag};
use crate::bundle::syntax::standard::takes_code;
use anyhow::Result;

/// A call's value as a literal, or why it has none.
type Literal = Result<String, String>;

/// A call that means no macro of the program.
pub struct BuiltIn<'w, 'a> {
    pub walker: &'w mut Walker<'a>,
    pub call: &'w Call,
    pub cx: &'w Context,
}

impl BuiltIn<'_, '_> {
    pub fn settle(&mut self) -> Result<()> {
        let Self { call, cx, .. } = *self;
        let input = call.input.clone();
        self.walker
            .builder
            .mention(cx, Mention::Macro(call.path.clone()));
        if let Some(invocation) = self.walker.builder.program[call.item].invocation_mut() {
            invocation.path = None;
        }
        let is_item = cx.shape != Shape::Statements;
        match call.name() {
            "include" => return self.include(),
            "include_str" | "include_bytes" | "env" | "option_env" => self.bake(),
            "cfg" => self.cfg_macro(),
            "stringify" => self.stringify(input),
            name => {
                match name {
                    "write" | "writeln" => self
                        .walker
                        .builder
                        .mention(cx, Mention::Method("write_fmt", cx.scope)),
                    "cfg_select" => self.cfg_select(input.clone()),
                    _ => {}
                }
                match name {
                    "thread_local" if is_item => self.thread_local(),
                    "global_asm" => {
                        self.walker.builder.program[call.item].root = Some(Root::Linker)
                    }
                    // In an item's place, these only stop the build for a target that the module cannot serve.
                    _ if name == "compile_error" || takes_code(name) => {
                        self.walker.builder.program[call.item].follows_parent = true
                    }
                    _ if is_item => self.walker.builder.make_opaque(call.item),
                    _ => {}
                }
                return self.walker.foreign_input(input, cx);
            }
        }
        Ok(())
    }

    /// The program sees this text, so it stays as typed, without the `r#` that a new keyword got.
    fn stringify(&mut self, input: Span) {
        let Self { cx, .. } = *self;
        let (tokens, mut start) = (self.walker.builder.tokens(cx), input.start);
        for at in input.clone() {
            if self
                .walker
                .builder
                .program
                .escaped
                .contains(&tokens[at].origin)
            {
                self.walker
                    .builder
                    .patch(cx, start..at, Change::Preserve, Need::Required);
                self.walker
                    .builder
                    .replace(cx, at..at + 1, tokens[at].name());
                self.walker.builder.inline_enclosing(cx.source);
                start = at + 1;
            }
        }
        self.walker
            .builder
            .patch(cx, start..input.end, Change::Preserve, Need::Required);
    }

    fn first_argument(&mut self) -> Result<String, String> {
        let Self { call, cx, .. } = *self;
        let tokens = self.walker.builder.tokens(cx);
        let first = tokens.split_commas(call.input.clone()).into_iter().next();
        let first = first.ok_or_else(|| format!("`{}!` needs an argument", call.name()))?;
        text_of(&mut self.walker.builder, &self.walker.textual, first, cx)
    }

    fn include(&mut self) -> Result<()> {
        let Self { call, cx, .. } = *self;
        let found = self
            .first_argument()
            .map_err(anyhow::Error::msg)
            .and_then(|path| {
                let directory = Directory::of_file(
                    cx.directory.included(&path),
                    None,
                    Some(cx.directory.clone()),
                );
                directory.check_nesting()?;
                Ok((self.walker.builder.read(&directory.file)?, directory))
            });
        let (text, directory) = match found {
            Ok(found) => found,
            Err(_) if !self.walker.builder.program.conditions(call.item).is_empty() => {
                return Ok(());
            }
            Err(error) => {
                return Err(self
                    .walker
                    .builder
                    .program
                    .sources
                    .error(call.origin, error));
            }
        };
        let source = (self.walker.files).load(&mut self.walker.builder, &directory.file, text)?;
        let inner = Context {
            directory,
            ..cx.clone()
        };
        self.walker
            .read_expansions(call.item, &[source], call.origin, &inner)?;
        self.walker.builder.inline_enclosing(source);
        Ok(())
    }

    /// Replaces a call by the literal that it stands for.
    fn bake(&mut self) {
        let Self { call, cx, .. } = *self;
        let literal = self
            .first_argument()
            .and_then(|argument| match call.name() {
                "env" | "option_env" => self.variable(&argument),
                _ => self.file_literal(&argument).map(Some),
            });
        let span = self.walker.builder.program[call.item].span.clone();
        match literal {
            Ok(Some(literal)) => self.walker.builder.replace(cx, span, literal),
            Ok(None) => {}
            Err(message) => {
                self.walker
                    .builder
                    .hazard(call.item, call.origin, Severity::Doubt, message)
            }
        }
    }

    fn file_literal(&mut self, path: &str) -> Literal {
        let Self { call, cx, .. } = *self;
        let path = cx.directory.included(path);
        if call.name() == "include_str" {
            let text = self
                .walker
                .builder
                .read(&path)
                .map_err(|error| error.to_string())?;
            return Ok(format!("{text:?}"));
        }
        self.walker.builder.program.inputs.insert(path.clone());
        let bytes = sources::read(&path)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        Ok(format!("b\"{}\"", bytes.escape_ascii()))
    }

    /// `None` leaves the call for the judge.
    fn variable(&mut self, name: &str) -> Result<Option<String>, String> {
        let Self { call, .. } = *self;
        let is_optional = call.name() == "option_env";
        match self.walker.builder.configuration().krate.env.get(name) {
            Some(value) if std::path::Path::new(value).is_absolute() => Err(format!(
                "`{name}` is a path on this machine, which the judge does not have; embed the data with `include_str!`"
            )),
            Some(value) if is_optional => {
                Ok(Some(format!("::core::option::Option::Some({value:?})")))
            }
            Some(value) => Ok(Some(format!("{value:?}"))),
            None if is_judge_flag(name) => Ok(None),
            None if is_optional => {
                if std::env::var_os(name).is_some() {
                    let message = format!(
                        "`{name}` is set on this machine, but the bundle reads the judge's"
                    );
                    self.walker
                        .builder
                        .hazard(call.item, call.origin, Severity::Warning, message);
                }
                Ok(None)
            }
            None => Err(not_from_cargo(name)),
        }
    }

    fn cfg_macro(&mut self) {
        let Self { call, cx, .. } = *self;
        let mut patches: Vec<Patch> = Vec::new();
        let predicate = self
            .walker
            .builder
            .tokens(cx)
            .split_commas(call.input.clone())
            .into_iter()
            .next();
        let truth = predicate
            .map(|predicate| read_predicate(&self.walker.builder, predicate, &mut patches, cx));
        self.walker.builder.program[call.item]
            .patches
            .extend(patches);
        if let Some(Truth::Known(value)) = truth {
            let span = self.walker.builder.program[call.item].span.clone();
            self.walker
                .builder
                .patch(cx, span, Change::Replace(value.to_string()), Need::Tidy);
        }
    }

    /// Decides the options in each `predicate => …` arm.
    fn cfg_select(&mut self, arms: Span) {
        let Self { cx, .. } = *self;
        let tokens = self.walker.builder.tokens(cx);
        let mut patches: Vec<Patch> = Vec::new();
        let mut start = arms.start;
        for at in tokens.trees(arms) {
            if matches!(tokens.text(at), "{" | ",") {
                start = tokens.tree_end(at);
            } else if (tokens.text(at), tokens.text(at + 1)) == ("=", ">")
                && tokens.text(start) != "_"
            {
                read_predicate(&self.walker.builder, start..at, &mut patches, cx);
            }
        }
        self.walker.builder.program[cx.owner]
            .patches
            .extend(patches);
    }

    /// Makes the call an item that bears the names of the statics in it.
    fn thread_local(&mut self) {
        let Self { call, cx, .. } = *self;
        let tokens = self.walker.builder.tokens(cx);
        let words = || {
            call.input
                .clone()
                .filter(|&at| tokens.text(at) == "static" && tokens.is_word(at + 1))
        };
        let item = &mut self.walker.builder.program[call.item];
        item.kind = ItemKind::Value;
        item.name = words().next().map_or("", |at| tokens[at + 1].name());
        if call.input.clone().any(|at| tokens.text(at) == "pub") {
            item.visibility = Visibility::Public;
        }
        for at in words() {
            self.walker
                .builder
                .bind(cx.scope, tokens[at + 1].name(), call.item);
        }
    }
}
