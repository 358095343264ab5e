//! Finds the macros that a procedural macro crate declares.

use super::{Kind, ProcMacro};
use crate::pipeline::editions::tokens::{self, Token};
use crate::toolchain::cache::{self, Input, Inputs};
use crate::toolchain::crate_graph::{Compilation, CrateGraph, CrateId, output_of};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::time::SystemTime;

#[derive(Debug, Serialize, Deserialize)]
pub struct Export {
    pub declared: ProcMacro,
    pub function: String,
    /// The function's `#[cfg]` attributes.
    pub conditions: String,
}

pub fn load(graph: &CrateGraph, id: CrateId) -> Result<Vec<Export>> {
    let krate = &graph[id];
    if let Some((_, exports)) = cache::load_current("macros", krate.identity) {
        return Ok(exports);
    }
    let started = SystemTime::now();
    let text = std::fs::read_to_string(&krate.root_file)
        .with_context(|| format!("could not read {}", krate.root_file.display()))?;
    let mut inputs = Inputs::record(started, [Input::File(krate.root_file.clone())]);
    let (mut exports, may_hide_more) = scan(&text);
    if may_hide_more {
        exports = scan(&expanded(graph, id, &mut inputs)?).0;
    }
    cache::store("macros", krate.identity, &(inputs, &exports));
    Ok(exports)
}

/// Also tells whether other macros may declare more.
fn scan(text: &str) -> (Vec<Export>, bool) {
    let Some(tokens) = tokens::lex(text) else {
        return (Vec::new(), true);
    };
    let (mut exports, mut may_hide_more) = (Vec::new(), false);
    for item in tokens.split_inclusive(|token| matches!(token.text, ";" | "{")) {
        let attributes = item
            .iter()
            .filter(|it| it.text == "[" && !it.children.is_empty());
        let word = |word| item.iter().position(|it| it.text == word);
        let Some(name) = word("fn").and_then(|at| item.get(at + 1)) else {
            let is_call = |it: &[Token]| {
                it[0].kind == tokens::Kind::Word
                    && it[1].text == "!"
                    && it[2].kind == tokens::Kind::Group
            };
            may_hide_more |= item
                .windows(3)
                .any(|it| is_call(it) && it[0].text != "compile_error");
            continue;
        };
        let mut declarations = attributes
            .clone()
            .filter_map(|it| declaration(&it.children, name.text));
        let Some(declared) = declarations.next() else {
            // Such a crate can have no public function but a macro.
            may_hide_more |= word("pub").is_some_and(|at| item[at + 1].text == "fn");
            continue;
        };
        let conditions = attributes.filter(|it| it.children[0].text == "cfg");
        exports.push(Export {
            declared,
            function: name.text.to_owned(),
            conditions: conditions
                .flat_map(|it| ["#", &text[it.range.clone()]])
                .collect(),
        });
    }
    (exports, may_hide_more)
}

fn declaration(attribute: &[Token], function: &str) -> Option<ProcMacro> {
    let (name, kind) = match attribute[0].text {
        "proc_macro" => (function, Kind::Function),
        "proc_macro_attribute" => (function, Kind::Attribute),
        "proc_macro_derive" => {
            let arguments = &attribute.get(1)?.children;
            let helpers = arguments
                .iter()
                .flat_map(|it| &it.children)
                .filter(|it| it.text != ",");
            (
                arguments.first()?.text,
                Kind::Derive {
                    helpers: helpers.map(|it| it.text.to_owned()).collect(),
                },
            )
        }
        _ => return None,
    };
    Some(ProcMacro {
        name: name.trim_start_matches("r#").to_owned(),
        kind,
    })
}

/// The crate with its own macros expanded. Only names are taken from it, so hygiene is no concern.
fn expanded(graph: &CrateGraph, id: CrateId, inputs: &mut Inputs) -> Result<String> {
    let started = SystemTime::now();
    let krate = &graph[id];
    let Compilation {
        mut rustc,
        inputs: below,
    } = graph.compilation(id, |_| true)?;
    rustc.args([
        "--crate-type=proc-macro",
        "--extern=proc_macro",
        "-Zunpretty=expanded",
    ]);
    rustc.arg(&krate.root_file);
    // A stable rustc takes the flag for this one crate, as it does for `cargo expand`.
    let output = output_of(rustc.env("RUSTC_BOOTSTRAP", &krate.name))?;
    ensure!(
        output.status.success(),
        "the macros of `{}` do not build:\n{}",
        krate.package,
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    inputs.include(&below);
    if krate.is_local {
        let sources = krate
            .root_file
            .parent()
            .map(|folder| Input::Tree(folder.to_owned()));
        inputs.include(&Inputs::record(started, sources));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
