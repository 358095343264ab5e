//! Adds the module of dependencies, and what else the bundle's root must hold for them.

use super::edits::Edits;
use super::lints::{allowed_lints, carry_manifest_lints};
use super::paths::Injected;
use super::plan::{Action, Content};
use super::selected::Selected;
use super::use_trees::merge;
use crate::bundle::limits;
use crate::bundle::program::{Anchor, Extern, Mention, Path};
use crate::bundle::sources::Name;
use crate::bundle::syntax::attribute::attributes_from;
use std::collections::BTreeSet;

pub fn add_dependencies(bundle: &Selected, edits: &mut Edits, injected: Injected) {
    let (program, solution) = (bundle.program, bundle.placement.solution);
    let mut imports = String::new();
    for (module, paths) in injected {
        // The code that needs it may be behind a `cfg`.
        let text = format!("\n#[allow(unused_imports)]\nuse {};", merge(&paths));
        if module == solution {
            imports += &text;
        } else {
            edits.append(module, vec![Content::Text(text)]);
        }
    }
    raise_recursion_limit(bundle, edits);
    carry_manifest_lints(bundle, edits);
    let mut contents = vec![Content::Text(format!(
        "\n{imports}{}",
        preinstalled_macro_use(bundle)
    ))];
    contents.extend(wrapper(bundle));
    if solution_macro_would_capture(bundle) {
        let after_inner = attributes_from(program.tokens_of(solution), 0, true)
            .last()
            .map_or(0, |it| it.span.end);
        contents.push(Content::Text("\n\n".to_owned()));
        edits.edit(
            program[solution].source,
            after_inner..after_inner,
            Action::Write(contents),
        );
    } else {
        edits.append(solution, contents);
    }
}

fn wrapper(bundle: &Selected) -> Vec<Content> {
    if bundle.placement.inlined.is_empty() {
        return Vec::new();
    }
    let lints: Vec<&str> = allowed_lints(bundle).into_iter().rev().collect();
    let mut contents = vec![Content::Text(format!(
        "\n\n#[allow({})]\nmod {} {{",
        lints.join(", "),
        bundle.placement.wrapper
    ))];
    for &(krate, root) in &bundle.placement.inlined {
        contents.push(Content::Text(format!(
            "\npub mod {} {{",
            bundle.placement.module(krate)
        )));
        contents.push(bundle.whole(bundle.program[root].source));
        contents.push(Content::Text("\n}".to_owned()));
    }
    contents.push(Content::Text("\n}".to_owned()));
    contents
}

/// Macros are in scope for all the text below them, dependencies included.
fn solution_macro_would_capture(bundle: &Selected) -> bool {
    let program = bundle.program;
    let own = program
        .items
        .iter()
        .filter(|it| program.is_solution(it.krate) && it.as_macro().is_some());
    let names: BTreeSet<Name> = own
        .filter(|it| program[it.scope].module == it.scope)
        .map(|it| it.name)
        .collect();
    let is_captured = |path: &Path| {
        path.anchor == Anchor::Lexical && matches!(*path.segments, [name] if names.contains(name))
    };
    !names.is_empty()
        && bundle
            .dependency_items()
            .map(|item| &program[item])
            .any(|item| {
                item.invocation()
                    .and_then(|call| call.path.as_ref())
                    .is_some_and(is_captured)
                    || item
                        .import()
                        .is_some_and(|import| is_captured(&import.path))
                    || item.as_macro().is_some() && names.contains(item.name)
                    || item
                        .mentions
                        .iter()
                        .any(|it| matches!(it, Mention::Macro(path) if is_captured(path)))
            })
}

/// `#[macro_use] extern crate` is allowed only at the root.
fn preinstalled_macro_use(bundle: &Selected) -> String {
    let used = bundle
        .placement
        .inlined
        .iter()
        .flat_map(|(krate, _)| &bundle.program.crates[krate.0].macro_use);
    let names = used.filter_map(|(target, _)| match *target {
        Extern::Provided(name) if !matches!(name, "std" | "core" | "alloc") => Some(name),
        _ => None,
    });
    let line =
        |name: Name| format!("\n#[allow(unused_imports)]\n#[macro_use]\nextern crate {name} as _;");
    names
        .collect::<BTreeSet<Name>>()
        .into_iter()
        .map(line)
        .collect()
}

/// Only the root's limit counts.
fn raise_recursion_limit(bundle: &Selected, edits: &mut Edits) {
    let program = bundle.program;
    let limits = bundle
        .placement
        .inlined
        .iter()
        .filter_map(|(krate, _)| program.crates[krate.0].recursion_limit.clone());
    let needed = limits.map(|(limit, _)| limit).max().unwrap_or(0);
    let source = program[bundle.placement.solution].source;
    match program.crates[program.graph.root.0].recursion_limit.clone() {
        Some((own, literal)) if own < needed => {
            edits.edit(source, literal, Action::text(format!("\"{needed}\"")))
        }
        None if needed > limits::DEFAULT_RECURSION => {
            edits.edit(
                source,
                0..0,
                Action::text(format!("#![recursion_limit = \"{needed}\"]\n")),
            );
        }
        _ => {}
    }
}
