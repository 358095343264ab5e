//! Reads the root file of a crate of procedural macros.

use crate::bundle::sources::{self, Kind, Sources, Span, Token, Tokens, normalize};
use crate::bundle::syntax::attribute::{arguments, attributes_from};
use crate::bundle::syntax::{literal, print};
use crate::toolchain::crate_graph::{CrateGraph, CrateId};
use crate::toolchain::proc_macros::{self, Export, Root};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Default, Serialize, Deserialize)]
struct Declarations {
    exports: Vec<Export>,
    /// Other macros may declare more.
    may_hide_more: bool,
}

/// The macros that crate `id` exports, found without building it unless macros declare them.
pub fn exports(graph: &CrateGraph, id: CrateId) -> Result<Vec<Export>> {
    let mut memo = graph.memo("macro-exports", id);
    let mut read = |text: &str| {
        memo.recall(text, || {
            let mut sources = Sources::default();
            let source = sources.add_file(graph[id].root_file.clone(), id, text)?;
            anyhow::Ok(declarations(sources.tokens(source)))
        })
    };
    let mut found = read(&text_of(&graph[id].root_file)?)?;
    if found.may_hide_more {
        found = read(&proc_macros::expanded(graph, id)?)?;
    }
    Ok(found.exports.clone())
}

pub fn read_root(graph: &CrateGraph, id: CrateId) -> Result<Root> {
    Ok(Root {
        text: with_absolute_includes(&graph[id].root_file, id)?,
        exports: exports(graph, id)?,
    })
}

fn text_of(file: &Path) -> Result<String> {
    sources::read_text(file).with_context(|| format!("cannot read {}", file.display()))
}

fn declarations(tokens: &[Token]) -> Declarations {
    let mut found = Declarations::default();
    let trees: Vec<usize> = tokens.trees(0..tokens.len()).collect();
    for item in trees.split_inclusive(|&at| matches!(tokens.text(at), ";" | "{")) {
        let word = |word| item.iter().copied().find(|&at| tokens.text(at) == word);
        let Some(keyword) = word("fn") else {
            let is_call = |&at: &usize| {
                tokens.opens_macro_input(at)
                    && !matches!(tokens.before(at, 2), "!" | "compile_error")
            };
            found.may_hide_more |= item.iter().any(is_call);
            continue;
        };
        let last_inner = attributes_from(tokens, item[0], true).last();
        let start = last_inner.map_or(item[0], |it| it.span.end);
        let attributes = || attributes_from(tokens, start, false);
        let function = tokens.text(keyword + 1);
        let Some((name, kind)) =
            attributes().find_map(|it| declaration(tokens, &it.meta, function))
        else {
            // Such a crate can have no public function but a macro.
            found.may_hide_more |= tokens.before(keyword, 1) == "pub";
            continue;
        };
        let conditions = attributes().filter(|it| tokens.text(it.meta.start) == "cfg");
        found.exports.push(Export {
            name: name.trim_start_matches("r#").to_owned(),
            kind,
            function: function.to_owned(),
            conditions: conditions.map(|it| print(&tokens[it.span])).collect(),
        });
    }
    found
}

/// The macro that the attribute `meta` makes of `function`.
fn declaration<'a>(
    tokens: &[Token],
    meta: &Span,
    function: &'a str,
) -> Option<(&'a str, proc_macros::Kind)> {
    match tokens.text(meta.start) {
        "proc_macro" => Some((function, proc_macros::Kind::Function)),
        "proc_macro_attribute" => Some((function, proc_macros::Kind::Attribute)),
        "proc_macro_derive" => {
            let inside = arguments(tokens, meta);
            let helpers = tokens[arguments(tokens, &inside)].iter();
            let helpers = helpers.filter(|it| it.kind == Kind::Ident);
            let helpers = helpers.map(|it| it.text.to_owned()).collect();
            Some((
                tokens.text(inside.start),
                proc_macros::Kind::Derive { helpers },
            ))
        }
        _ => None,
    }
}

fn with_absolute_includes(file: &Path, id: CrateId) -> Result<String> {
    let mut text = normalize(&text_of(file)?);
    let mut sources = Sources::default();
    let source = sources.add_file(file.to_owned(), id, &text)?;
    let tokens = sources.tokens(source);
    let is_include = |&open: &usize| {
        tokens.opens_macro_input(open)
            && matches!(
                tokens.before(open, 2),
                "include" | "include_str" | "include_bytes"
            )
    };
    for open in (0..tokens.len()).rev().filter(is_include) {
        // The start of the path may be inside `concat!(`.
        let mut first = open + 1;
        while tokens.text(first) == "concat" {
            first += 3;
        }
        if let Some(path) = literal::string(tokens.text(first)) {
            let absolute = file.parent().unwrap_or(file).join(path);
            let spelling = sources.spelling(tokens[first].origin);
            let bytes = spelling.start as usize..spelling.end as usize;
            text.replace_range(bytes, &format!("{:?}", absolute.to_string_lossy()));
        }
    }
    Ok(text)
}
