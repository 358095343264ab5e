//! Answers `--why`.

use super::liveness::{Cause, Liveness};
use super::node::Node;
use crate::bundle::program::{ItemId, ItemKind, Program};
use crate::bundle::sources::Tokens;
use crate::bundle::syntax::print;
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::fmt::Write;

/// The chain that keeps each item whose path ends in `query`, such as `pow` or `ModInt::pow`.
pub fn explain(program: &Program, live: &Liveness, query: &str) -> Result<String> {
    let wanted: Vec<&str> = query
        .trim_end_matches('!')
        .split("::")
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .collect();
    let is_definition = |&item: &ItemId| {
        !matches!(
            program[item].kind,
            ItemKind::Import(_) | ItemKind::Export(_)
        )
    };
    let is_match = |&item: &ItemId| {
        // Re-exports skip modules, so the earlier segments need only come in order.
        let path = names(program, item);
        let mut earlier = path.iter();
        path.last().map(String::as_str) == wanted.last().copied()
            && wanted.iter().all(|name| earlier.any(|it| it == name))
    };
    let is_named = |&item: &ItemId| Some(&program[item].name) == wanted.last();
    let matches: Vec<ItemId> = program
        .item_ids()
        .filter(is_named)
        .filter(is_definition)
        .filter(is_match)
        .collect();
    if matches.is_empty() {
        bail!("no item is named `{query}` in the solution or in the crates that it uses");
    }
    let mut text = String::new();
    // The instances of one macro's item would all read alike.
    let mut places = BTreeSet::new();
    for item in matches {
        let verdict = verdict(program, live, item);
        if !places.insert((program.origin_of(item), verdict)) {
            continue;
        }
        writeln!(text, "{} {verdict}", describe(program, item))?;
        let mut cause = live.causes[item.0 as usize];
        while let Some(Cause::Link(relation, other)) = cause {
            writeln!(text, "  it {relation} {}", describe(program, other))?;
            cause = live.causes[other.0 as usize];
        }
        if let Some(Cause::Root(reason)) = cause {
            writeln!(text, "  {reason}")?;
        }
    }
    Ok(text)
}

fn verdict(program: &Program, live: &Liveness, item: ItemId) -> &'static str {
    let is_default = |&it: &ItemId| matches!(program[it].kind, ItemKind::DefaultBody);
    let default_body = program[item].children.iter().copied().find(is_default);
    let is_passed_over = |it| !live.contains(it) && live.passed_over.contains(&Node::Item(it));
    if live.is_stub(default_body.unwrap_or(item)) {
        "is kept without its body, which rustc never instantiates"
    } else if live.contains(item) {
        "is kept"
    } else if program.ancestors(item).any(is_passed_over) {
        "is left out: rustc never uses it"
    } else {
        "is left out: nothing reaches it"
    }
}

/// From the crate's name down; an impl goes by the name of its type.
fn names(program: &Program, item: ItemId) -> Vec<String> {
    let name = |it: ItemId| match &program[it].kind {
        ItemKind::Impl { self_type, .. } => {
            let tokens = program.tokens_of(it);
            let word = self_type
                .clone()
                .find(|&at| tokens.is_word(at) && tokens.text(at + 1) != "::");
            word.map_or("impl", |at| tokens.text(at))
        }
        _ => program[it].name,
    };
    let mut names: Vec<String> = program
        .ancestors(item)
        .map(name)
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect();
    names.reverse();
    names
}

fn describe(program: &Program, item: ItemId) -> String {
    let text = |span| print(&program.tokens_of(item)[span]).replace(' ', "");
    let what = match &program[item].kind {
        ItemKind::Impl {
            of_trait: Some(of_trait),
            self_type,
            ..
        } => format!(
            "impl {} for {}",
            text(of_trait.clone()),
            text(self_type.clone())
        ),
        ItemKind::Impl { self_type, .. } => format!("impl {}", text(self_type.clone())),
        ItemKind::Import(import) => format!(
            "use {}{}",
            import.path.segments.join("::"),
            if import.is_glob { "::*" } else { "" }
        ),
        ItemKind::Invocation(_) | ItemKind::Opaque => {
            let tokens = program.tokens_of(item);
            let bang = program[item]
                .span
                .clone()
                .find(|&at| tokens.opens_macro_input(at + 1));
            format!("{}!", bang.map_or("macro", |at| tokens.before(at, 1)))
        }
        _ => names(program, item).join("::"),
    };
    match program
        .origin_of(item)
        .filter(|_| program[item].parent.is_some())
    {
        Some(origin) => format!("`{what}` ({})", program.sources.locate(origin)),
        None => format!("`{what}`"),
    }
}
