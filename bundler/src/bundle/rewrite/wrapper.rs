//! Adds the module of dependencies, and what else the bundle's root must hold for them.

use super::edits::Edits;
use super::lints::{allowed_lints, carry_manifest_lints};
use super::paths::Injected;
use super::plan::{Action, Content};
use super::selected::Selected;
use super::use_trees::merge;
use crate::bundle::limits;
use crate::bundle::program::{Anchor, Extern, Item, ItemKind, Mention, Path};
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
            edits.append_text(module, text);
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
    let (lints, name) = (lints.join(", "), &bundle.placement.wrapper);
    let opening = format!("\n\n#[allow({lints})]\nmod {name} {{");
    let mut contents = vec![Content::Text(opening)];
    for &(krate, root) in &bundle.placement.inlined {
        let name = bundle.placement.module(krate);
        contents.push(Content::Text(format!("\npub mod {name} {{")));
        contents.push(bundle.whole(bundle.program[root].source));
        contents.push(Content::Text("\n}".to_owned()));
    }
    contents.push(Content::Text("\n}".to_owned()));
    contents
}

/// Macros are in scope for all the text below them, dependencies included.
fn solution_macro_would_capture(bundle: &Selected) -> bool {
    let program = bundle.program;
    let is_own_macro = |it: &&Item| {
        program.is_solution(it.krate)
            && it.as_macro().is_some()
            && program[it.scope].module == it.scope
    };
    let own = program.items.iter().filter(is_own_macro);
    let names: BTreeSet<Name> = own.map(|it| it.name).collect();
    let is_captured = |path: &Path| {
        path.anchor == Anchor::Lexical && matches!(*path.segments, [name] if names.contains(name))
    };
    let is_affected = |item: &Item| match &item.kind {
        ItemKind::Invocation(call) if call.path.as_ref().is_some_and(is_captured) => true,
        ItemKind::Import(import) => is_captured(&import.path),
        ItemKind::Macro(_) => names.contains(item.name),
        _ => (item.mentions.iter()).any(|it| matches!(it, Mention::Macro(it) if is_captured(it))),
    };
    !names.is_empty() && (bundle.dependency_items()).any(|it| is_affected(&program[it]))
}

/// `#[macro_use] extern crate` is allowed only at the root.
fn preinstalled_macro_use(bundle: &Selected) -> String {
    let used = bundle.inlined_crates().flat_map(|it| &it.macro_use);
    let names = used.filter_map(|(target, _)| match *target {
        Extern::Provided(name) if !matches!(name, "std" | "core" | "alloc") => Some(name),
        _ => None,
    });
    let line =
        |name: Name| format!("\n#[allow(unused_imports)]\n#[macro_use]\nextern crate {name} as _;");
    BTreeSet::from_iter(names).into_iter().map(line).collect()
}

/// Only the root's limit counts.
fn raise_recursion_limit(bundle: &Selected, edits: &mut Edits) {
    let program = bundle.program;
    let limits = (bundle.inlined_crates()).filter_map(|it| it.recursion_limit.as_ref());
    let needed = limits.map(|it| it.0).max().unwrap_or(0);
    let source = program[bundle.placement.solution].source;
    match program.crates[program.graph.root.0].recursion_limit.clone() {
        Some((own, literal)) if own < needed => {
            edits.write(source, literal, format!("\"{needed}\""))
        }
        None if needed > limits::DEFAULT_RECURSION => {
            edits.write(
                source,
                0..0,
                format!("#![recursion_limit = \"{needed}\"]\n"),
            );
        }
        _ => {}
    }
}
