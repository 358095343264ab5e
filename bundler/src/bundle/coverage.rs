//! The public functions of the user's libraries, and which of them a program reaches.

use super::bundler::{Bundler, read_crates};
use super::program::{ItemId, ItemKind, Program};
use super::public_paths::{is_public, public_paths};
use super::shake::{Graph, body_of};
use super::tight;
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};

/// Each one's path, with its `file:line:column`. Only of the libraries that the program names.
pub fn public_functions(bundler: &mut Bundler) -> Result<BTreeMap<String, String>> {
    bundler.with_program(|program| {
        let place = |item| {
            program
                .origin_of(item)
                .map(|it| program.sources.locate(it).to_string())
        };
        let functions = functions(&Graph::new(program)).into_iter();
        Ok(functions
            .map(|(item, path)| (path, place(item).unwrap_or_default()))
            .collect())
    })
}

/// The paths of those that rustc compiles into the program.
pub fn reached_functions(bundler: &mut Bundler) -> Result<BTreeSet<String>> {
    bundler.with_program(|program| {
        let graph = Graph::new(program);
        let reached = tight::reached_functions(&graph)?.context("it does not compile")?;
        let is_reached = |&(item, _): &(ItemId, String)| reached.contains(&code_of(program, item));
        Ok(functions(&graph)
            .into_iter()
            .filter(is_reached)
            .map(|it| it.1)
            .collect())
    })
}

/// Free functions, inherent methods, and the methods of traits that have a default body.
fn functions(graph: &Graph) -> Vec<(ItemId, String)> {
    let program = graph.program;
    let has_code = |it: ItemId| {
        matches!(program[it].kind, ItemKind::Function { .. })
            && body_of(program, code_of(program, it)).is_some()
    };
    let libraries =
        read_crates(program).filter(|&it| program.graph[it].is_local && !program.is_solution(it));
    let mut functions = Vec::new();
    for (item, path) in libraries.flat_map(|it| public_paths(program, it)) {
        let is_trait = matches!(program[item].kind, ItemKind::Trait { .. });
        let inherent = graph
            .members
            .impls_for_type(item)
            .filter(|it| it.1.trait_name.is_none());
        for container in inherent.map(|it| it.0).chain(is_trait.then_some(item)) {
            let mut members = program.descendants(container);
            members.retain(|&it| {
                program[it].container == Some(container)
                    && has_code(it)
                    && (container == item || is_public(program, it))
            });
            functions.extend(
                members
                    .into_iter()
                    .map(|it| (it, format!("{path}::{}", program[it].name))),
            );
        }
        functions.extend(has_code(item).then_some((item, path)));
    }
    functions
}

/// A trait's default body is an item of its own.
fn code_of(program: &Program, function: ItemId) -> ItemId {
    let mut children = program[function].children.iter().copied();
    children
        .find(|&it| matches!(program[it].kind, ItemKind::DefaultBody))
        .unwrap_or(function)
}
