//! Some items of a library with all that they need, to paste below any program.

use super::bundler::{Bundler, Printed, print};
use super::hazards;
use super::program::{Extern, ItemId, ItemKind, Program};
use super::public_paths::{exported, is_public, look_up, public_paths};
use super::resolve::{Found, Lookup, Namespace, resolve_import};
use super::rewrite::{Expand, choose_calls};
use super::shake::{Graph, Marker, Node, Withheld};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;

const STAND_IN: &str = "fn ladder_stand_in()";

/// The text of a program that only names these crates.
pub fn program_naming<'a>(crates: impl IntoIterator<Item = &'a str>) -> String {
    let imports: String = crates
        .into_iter()
        .map(|it| format!("use r#{it} as _; "))
        .collect();
    // The user's program may have a `deps` of its own, so the snippet's module takes another name.
    format!("{STAND_IN} {{ mod deps {{}} {imports}}}\n")
}

/// `bundler` has [`program_naming`] the first segments of `paths`.
pub fn snippet(bundler: &mut Bundler, paths: &[String]) -> Result<String> {
    let request = bundler.request.clone();
    bundler.with_program(|program| {
        let (graph, nothing) = (Graph::new(program), Withheld::default());
        let mut marker = Marker::from_solution(&graph, &nothing);
        for path in paths {
            let items =
                needed_for(&graph, path).with_context(|| format!("cannot find `{path}`"))?;
            items
                .into_iter()
                .for_each(|it| marker.keep_as_root(it, "it is asked for"));
        }
        let selection = choose_calls(marker, Expand::WhereShorter);
        let Printed { output, .. } = print(
            program,
            &selection,
            request.form.layout,
            request.full_licenses,
        )?;
        (hazards::report(program, &selection.live, &output)?.iter())
            .for_each(|it| log::warn!("{it}"));
        // The first line marks a generated file, and a crate's attributes cannot stand below a program.
        let (head, rest) = output
            .text
            .split_once(STAND_IN)
            .context("the stand-in is lost")?;
        let credits = head.lines().skip(1).filter(|it| !it.starts_with("#!["));
        let after = rest
            .split_once("_;")
            .and_then(|it| it.1.split_once('}'))
            .map_or(rest, |it| it.1);
        Ok(credits.map(|it| format!("{it}\n")).collect::<String>() + after.trim_start())
    })
}

/// What `path` means, the imports on the way, and all that code can do with it.
fn needed_for(graph: &Graph, path: &str) -> Result<Vec<ItemId>> {
    let program = graph.program;
    let mut segments = path.trim_end_matches('!').split("::");
    let first = segments.next().unwrap_or_default();
    let Some(&Extern::Bundled(krate)) = program.crates[program.graph.root.0]
        .extern_prelude
        .get(first)
    else {
        bail!("the judge has the crate `{first}`");
    };
    let (mut meant, mut needed) = (Vec::from_iter(program.crates[krate.0].root), Vec::new());
    for name in segments {
        let mut lookup = Lookup::new(program, None);
        (meant.iter()).for_each(|&it| look_up(program, &mut lookup, it, name));
        let mut types = meant
            .iter()
            .filter(|&&it| !matches!(program[it].kind, ItemKind::Module(_)));
        // A method is of little use without the rest of its type.
        if lookup.found.items.is_empty()
            && types.any(|&it| whole(graph, it).iter().any(|&it| program[it].name == name))
        {
            break;
        }
        ensure!(
            !lookup.found.items.is_empty(),
            "there is no public `{name}`{}",
            elsewhere(program, meant[0], name)
        );
        needed.extend(lookup.found.via);
        meant = lookup.found.items;
    }
    needed.extend(meant.into_iter().flat_map(|it| whole(graph, it)));
    Ok(needed)
}

/// An item with all that it holds, and all that code can do with it or with what it returns.
fn whole(graph: &Graph, item: ItemId) -> Vec<ItemId> {
    let (program, members) = (graph.program, &graph.members);
    let (mut all, mut pending) = (BTreeSet::new(), vec![item]);
    while let Some(id) = pending.pop() {
        if !all.insert(id) {
            continue;
        }
        let item = &program[id];
        let is_offered =
            |&it: &ItemId| !matches!(item.kind, ItemKind::Module(_)) || is_public(program, it);
        pending.extend(item.children.iter().copied().filter(is_offered));
        // An impl of the library's own trait comes with that trait.
        pending.extend(
            (members
                .impls_for_type(id)
                .filter(|it| it.1.traits.is_empty()))
            .map(|it| it.0),
        );
        pending.extend(members.impls_of_trait(id));
        let is_in_trait_impl = members
            .header_over(program, id)
            .is_some_and(|it| it.trait_name.is_some());
        match &item.kind {
            ItemKind::Import(import) if !import.is_glob => {
                pending.extend(import.targets.iter().flatten())
            }
            ItemKind::Import(import) => pending.extend(
                resolve_import(program, id, import, Namespace::Type)
                    .found
                    .items,
            ),
            ItemKind::Macro(definition) => {
                pending.extend(definition.export);
                for lookup in named_by_rules(program, id) {
                    all.extend(lookup.via);
                    pending.extend(lookup.items);
                }
            }
            ItemKind::Function { .. } | ItemKind::Value | ItemKind::Alias { .. }
                if is_public(program, id) && !is_in_trait_impl =>
            {
                let is_type = |it: &ItemId| {
                    matches!(
                        program[*it].kind,
                        ItemKind::Struct { .. }
                            | ItemKind::Enum(_)
                            | ItemKind::Alias { .. }
                            | ItemKind::Trait { .. }
                    )
                };
                let edges = graph.edges(Node::Item(id));
                let named = edges.iter().filter_map(|it| match it.to {
                    Node::Item(it) => Some(it),
                    _ => None,
                });
                pending.extend(named.filter(is_type));
            }
            _ => {}
        }
    }
    all.into_iter().collect()
}

/// No call shows what a macro needs, so this follows each `$crate::` and each bare call in its rules.
fn named_by_rules(program: &Program, definition: ItemId) -> Vec<Found> {
    let (item, tokens) = (&program[definition], program.tokens_of(definition));
    let root = Vec::from_iter(program.crates[item.krate.0].root);
    let words: Vec<&str> = tokens[item.span.clone()].iter().map(|it| it.text).collect();
    let follow = |mut rest: &[&str]| {
        let mut found = Found {
            items: root.clone(),
            ..Found::default()
        };
        while let [name, more @ ..] = rest {
            let mut lookup = Lookup::new(program, None);
            found
                .items
                .iter()
                .for_each(|&it| look_up(program, &mut lookup, it, name));
            if lookup.found.items.is_empty() {
                break;
            }
            found.via.extend(lookup.found.via);
            found.items = lookup.found.items;
            rest = more.strip_prefix(&["::"]).unwrap_or_default();
        }
        Some(found).filter(|it| it.items != root)
    };
    let paths = (0..words.len()).filter_map(|at| match &words[at..] {
        ["$", "crate", "::", path @ ..] | ["$crate", "::", path @ ..] => Some(path),
        [_, "!", ..] => Some(&words[at..=at]),
        _ => None,
    });
    paths.filter_map(follow).collect()
}

fn elsewhere(program: &Program, near: ItemId, name: &str) -> String {
    let paths = public_paths(program, program[near].krate).into_iter();
    let mut modules = paths.filter(|&(module, _)| !exported(program, module, name).is_empty());
    modules.next().map_or(String::new(), |(_, path)| {
        format!(" there; there is `{path}::{name}`")
    })
}
