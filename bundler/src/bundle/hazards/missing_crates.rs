//! Finds the imports and macro calls that name a crate which is no dependency.

use super::cfgs::JudgeCfgs;
use crate::bundle::program::{
    Anchor, Extern, Hazard, ItemId, ItemKind, Mention, Path, Program, Severity,
};
use crate::bundle::resolve::{Lookup, Namespace, is_standard_crate};
use crate::bundle::shake::Liveness;
use crate::bundle::sources::Name;
use crate::bundle::sources::name::{is_path_keyword, spell};
use crate::toolchain::lints;
use anyhow::Result;

pub fn find(program: &Program, live: &Liveness, cfgs: &JudgeCfgs) -> Result<Vec<Hazard>> {
    let mut hazards = Vec::new();
    for id in program.item_ids().filter(|&it| live.contains(it)) {
        let Some((at, test)) = suspect(program, id) else {
            continue;
        };
        // A macro of the judge's may make anything of its input.
        let is_given = program
            .ancestors(id)
            .skip(1)
            .any(|it| match &program[it].kind {
                ItemKind::Invocation(call) => call.expansions.len() != 1,
                kind => matches!(kind, ItemKind::Opaque),
            });
        if !is_given && cfgs.hold_on_judge(&program.conditions(id)) && fails(program, &test)? {
            let token = &program.tokens_of(id)[at];
            let message = message(program, id, token.name());
            hazards.push(Hazard::new(token.origin, Severity::Error, message));
        }
    }
    Ok(hazards)
}

/// The position of a name that nothing in the program defines, and a test of whether std does.
/// The test's first line is to compile.
fn suspect(program: &Program, id: ItemId) -> Option<(usize, String)> {
    let item = &program[id];
    let path = match (&item.kind, item.mentions.first()) {
        (&ItemKind::ExternCrate(Extern::Provided(name)), _) => {
            let written = program.tokens_of(id)[item.name_at].name();
            let is_known = is_standard_crate(name)
                || program.graph[item.krate].dependencies.contains_key(written);
            return (!is_known).then(|| (item.name_at, format!("extern crate {};\n", spell(name))));
        }
        (ItemKind::Import(import), _) if import.targets.iter().all(Vec::is_empty) => &import.path,
        (ItemKind::Invocation(_) | ItemKind::Opaque, Some(Mention::Macro(path)))
            if path.segments.len() > 1 =>
        {
            path
        }
        _ => return None,
    };
    let name = undefined_head(program, id, path)?;
    let is_crate = program.crates[item.krate.0]
        .extern_prelude
        .contains_key(name);
    if is_crate || is_standard_crate(name) {
        return None;
    }
    let mut lookup = Lookup::new(program, Some(id));
    (program.lexical(path.scope)).for_each(|scope| lookup.unknown_names(scope, path.scope));
    let mut test = format!("use {} as _;\n", spell(name));
    for glob in lookup.found.via {
        let import = program[glob].import()?;
        if import.external.is_some() {
            undefined_head(program, glob, &import.path)?;
            let segments: Vec<String> = import.path.segments.iter().map(|it| spell(it)).collect();
            test += &format!("use {}::*;\n", segments.join("::"));
        }
    }
    Some((path.head, test))
}

/// The first segment of `path`, which `user` holds, if no item in scope has that name.
fn undefined_head(program: &Program, user: ItemId, path: &Path) -> Option<Name> {
    let name = *path.segments.first().filter(|it| !is_path_keyword(it))?;
    let mut lookup = Lookup::new(program, Some(user));
    match path.anchor {
        Anchor::Lexical => lookup.lexically(path.scope, name, Namespace::Type),
        Anchor::Extern => {}
        _ => return None,
    }
    lookup.found.is_empty().then_some(name)
}

fn fails(program: &Program, test: &str) -> Result<bool> {
    let graph = &*program.graph;
    lints::about_bundle(
        graph,
        test,
        &program.preinstalled,
        graph.edition(),
        |checker| {
            let errors = checker.check(&[test], graph.edition(), &[])?;
            let mut places = errors.iter().flat_map(|it| &it.places);
            Ok(places.any(|it| !test[..it.bytes.start].contains('\n')))
        },
    )
}

fn message(program: &Program, item: ItemId, name: Name) -> String {
    let (judge, krate) = (&program.graph.judge, &program.graph[program[item].krate]);
    let is_meant = |package: &str| package.replace('-', "_").trim_end_matches("_rs") == name;
    let way_out = match judge.crates.iter().find(|it| is_meant(&it.package)) {
        _ if !krate.is_local => {
            "it may be one that only the judge's system needs, and that cannot be built here".into()
        }
        Some(provided) => format!(
            "the judge has it, so run `cargo ladder add {} --judge {}`",
            provided.package, judge.name
        ),
        None => "check the name, or add it to the dependencies of this file's package".into(),
    };
    format!("there is no crate or module `{name}`; {way_out}")
}
