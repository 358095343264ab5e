//! Macros that the judge expands. Those of std that read Cargo's surroundings are settled here.

use super::attributes::read_predicate;
use super::builder::Builder;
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
use anyhow::{Error, Result, anyhow, bail};
use std::path::PathBuf;

/// For a call that means no macro of the program.
pub fn judges_macro(walker: &mut Walker, call: &Call, cx: &Context) -> Result<()> {
    let builder = &mut walker.builder;
    builder.mention(cx, Mention::Macro(call.path.clone()));
    builder.invocation(call.item).path = None;
    match call.name() {
        "include" => include(walker, call, cx)?,
        "include_str" | "include_bytes" | "env" | "option_env" => bake(walker, call, cx),
        "cfg" => cfg_macro(builder, call, cx),
        "stringify" => stringify(builder, call.input.clone(), cx),
        _ => {
            note_effects(builder, call, cx);
            walker.foreign_input(call.input.clone(), cx)?;
        }
    }
    Ok(())
}

fn note_effects(builder: &mut Builder, call: &Call, cx: &Context) {
    match call.name() {
        "write" | "writeln" => builder.mention(cx, Mention::Method("write_fmt", cx.scope)),
        "cfg_select" => cfg_select(builder, call.input.clone(), cx),
        _ => {}
    }
    let is_item = cx.shape != Shape::Statements;
    match call.name() {
        "thread_local" if is_item => thread_local(builder, call, cx),
        "global_asm" => builder[call.item].root = Some(Root::Linker),
        // In an item's place, these only stop the build for a target that the module cannot serve.
        name if name == "compile_error" || takes_code(name) => {
            builder[call.item].follows_parent = true
        }
        _ if is_item => builder.make_opaque(call.item),
        _ => {}
    }
}

/// The program sees this text, so it stays as typed, without the `r#` that a new keyword got.
fn stringify(builder: &mut Builder, input: Span, cx: &Context) {
    let (tokens, mut start) = (builder.tokens(cx), input.start);
    for at in input.clone() {
        if builder.program.escaped.contains(&tokens[at].origin) {
            builder.patch(cx, start..at, Change::Preserve, Need::Required);
            builder.replace(cx, at..at + 1, tokens[at].name());
            builder.inline_enclosing(cx.source);
            start = at + 1;
        }
    }
    builder.patch(cx, start..input.end, Change::Preserve, Need::Required);
}

fn first_argument(walker: &mut Walker, call: &Call, cx: &Context) -> Result<String> {
    let arguments = walker.builder.tokens(cx).split_commas(call.input.clone());
    let Some(first) = arguments.into_iter().next() else {
        bail!("`{}!` needs an argument", call.name());
    };
    text_of(&mut walker.builder, &walker.textual, first, cx).map_err(Error::msg)
}

fn include(walker: &mut Walker, call: &Call, cx: &Context) -> Result<()> {
    let path = first_argument(walker, call, cx).map(|it| cx.directory.included(&it));
    let directory = path.map(|it| Directory::of_file(it, None, Some(cx.directory.clone())));
    let file = (walker.files).open(&mut walker.builder, call.item, directory)?;
    if let Some((source, directory)) = file {
        let inner = Context {
            directory,
            ..cx.clone()
        };
        walker.read_expansions(call.item, &[source], call.origin, &inner)?;
        walker.builder.inline_enclosing(source);
    }
    Ok(())
}

/// Replaces a call by the literal that it stands for.
fn bake(walker: &mut Walker, call: &Call, cx: &Context) {
    let (argument, builder) = (first_argument(walker, call, cx), &mut walker.builder);
    let literal = argument.and_then(|argument| match call.name() {
        "env" | "option_env" => variable(builder, &argument, call),
        _ => file_literal(builder, cx.directory.included(&argument), call).map(Some),
    });
    match literal {
        Ok(Some(literal)) => builder.replace(cx, builder[call.item].span.clone(), literal),
        Ok(None) => {}
        Err(error) => builder.doubt(call.item, call.origin, error.to_string()),
    }
}

fn file_literal(builder: &mut Builder, path: PathBuf, call: &Call) -> Result<String> {
    if call.name() == "include_str" {
        return Ok(format!("{:?}", builder.read(&path)?));
    }
    let bytes = sources::read(&path).map_err(|it| anyhow!("cannot read {}: {it}", path.display()));
    builder.program.inputs.insert(path);
    Ok(format!("b\"{}\"", bytes?.escape_ascii()))
}

/// `None` leaves the call for the judge.
fn variable(builder: &mut Builder, name: &str, call: &Call) -> Result<Option<String>> {
    let is_optional = call.name() == "option_env";
    Ok(match builder.graph[builder.krate].env.get(name) {
        Some(value) if std::path::Path::new(value).is_absolute() => bail!(
            "`{name}` is a path on this machine, which the judge does not have; embed the data with `include_str!`"
        ),
        Some(value) if is_optional => Some(format!("::core::option::Option::Some({value:?})")),
        Some(value) => Some(format!("{value:?}")),
        None if is_judge_flag(name) => None,
        None if is_optional => {
            let message = format!("`{name}` is set here, but the bundle reads the judge's");
            let warning = Hazard::new(call.origin, Severity::Warning, message);
            (builder[call.item].hazards).extend(std::env::var_os(name).map(|_| warning));
            None
        }
        None => bail!(not_from_cargo(name)),
    })
}

fn cfg_macro(builder: &mut Builder, call: &Call, cx: &Context) {
    let mut patches: Vec<Patch> = Vec::new();
    let arguments = builder.tokens(cx).split_commas(call.input.clone());
    let truth = (arguments.first()).map(|it| read_predicate(builder, it.clone(), &mut patches, cx));
    builder[call.item].patches.extend(patches);
    if let Some(Truth::Known(value)) = truth {
        let span = builder[call.item].span.clone();
        builder.patch(cx, span, Change::Replace(value.to_string()), Need::Tidy);
    }
}

/// Decides the options in each `predicate => …` arm.
fn cfg_select(builder: &mut Builder, arms: Span, cx: &Context) {
    let (tokens, mut start) = (builder.tokens(cx), arms.start);
    let mut patches: Vec<Patch> = Vec::new();
    for at in tokens.trees(arms) {
        if matches!(tokens.text(at), "{" | ",") {
            start = tokens.tree_end(at);
        } else if (tokens.text(at), tokens.text(at + 1)) == ("=", ">") && tokens.text(start) != "_"
        {
            read_predicate(builder, start..at, &mut patches, cx);
        }
    }
    builder[cx.owner].patches.extend(patches);
}

/// Makes the call an item that bears the names of the statics in it.
fn thread_local(builder: &mut Builder, call: &Call, cx: &Context) {
    let tokens = builder.tokens(cx);
    builder[call.item].kind = ItemKind::Value;
    // Backwards, so that the item is left with the first name.
    for at in call.input.clone().rev() {
        match tokens.text(at) {
            "pub" => builder[call.item].visibility = Visibility::Public,
            "static" if tokens.is_word(at + 1) => builder.name(call.item, tokens[at + 1].name()),
            _ => {}
        }
    }
}
