//! Finds the cases in a folder, as ladder, oj, Kattis, Luogu, Library Checker, cargo-compete or a
//! heuristic contest lays it out.

use crate::system::files::{cannot_read, file_name};
use crate::system::terminal::shown;
use crate::workspace::Case;
use crate::workspace::settings::Settings;
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Default)]
struct Files {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Input,
    Answer,
}

/// In natural order.
pub fn cases_in(folder: &Path, settings: &Settings) -> Result<Vec<Case>> {
    let files = files_in(&std::path::absolute(folder)?)?;
    let sort = |kind_of: &dyn Fn(&Path) -> Option<Kind>| {
        let mut by_name: BTreeMap<String, Files> = BTreeMap::new();
        for (path, relative) in &files {
            let Some(kind) = kind_of(path) else { continue };
            let files = by_name.entry(case_name(relative)).or_default();
            match kind {
                Kind::Input => files.inputs.push(path.clone()),
                Kind::Answer => files.answers.push(path.clone()),
            }
        }
        by_name
    };
    let mut by_name = sort(&|path| by_extension(path).or_else(|| by_folder(path, settings)));
    if by_name.is_empty() && settings.scoring.is_some() {
        by_name = sort(&|path| has_extension(path, "txt").then_some(Kind::Input));
    }
    let mut cases = Vec::new();
    for (name, files) in by_name {
        cases.extend(pair(name, files)?);
    }
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    Ok(cases)
}

/// Each file's path, whole and relative.
fn files_in(folder: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let mut files = Vec::new();
    // `in/` may be given itself, with `out/` beside it.
    let beside = (file_name(folder) == "in").then(|| folder.with_file_name("out"));
    for root in std::iter::once(folder)
        .chain(beside.as_deref())
        .filter(|root| root.is_dir())
    {
        let walk = walkdir::WalkDir::new(root).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_foreign(entry.path())) {
            let entry = entry.with_context(|| cannot_read(root))?;
            if entry.file_type().is_file() {
                let relative = entry.path().strip_prefix(root)?.to_owned();
                files.push((entry.into_path(), relative));
            }
        }
    }
    Ok(files)
}

fn pair(
    name: String,
    Files {
        inputs,
        mut answers,
    }: Files,
) -> Result<Option<Case>> {
    // `.ans` sorts first: beside it, `.out` is usually some program's output.
    answers.sort();
    if let [used, other, ..] = &answers[..] {
        log::warn!(
            "{} is the answer, so {} is ignored",
            shown(used),
            shown(other)
        );
    }
    match &inputs[..] {
        [input] => Ok(Some(Case {
            name,
            input: input.clone(),
            answer: answers.into_iter().next(),
        })),
        [one, other, ..] => bail!(
            "{} and {} are both the input of case {name}",
            shown(one),
            shown(other)
        ),
        [] => {
            for answer in &answers {
                log::warn!("{} has no .in file, so it is ignored", shown(answer));
            }
            Ok(None)
        }
    }
}

/// Hidden files, an archive's litter, build output, the cases that test a Kattis package's
/// validators, and what Library Checker makes its cases from.
fn is_foreign(path: &Path) -> bool {
    const NAMES: [&str; 6] = [
        "__MACOSX",
        "target",
        "invalid_input",
        "invalid_inputs",
        "invalid_output",
        "valid_output",
    ];
    let name = file_name(path);
    name.starts_with('.')
        || NAMES.contains(&name.as_str())
        || name == "gen" && path.with_file_name("in").is_dir()
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Notepad adds `.txt`, and Explorer hides it.
fn without_txt(path: &Path) -> PathBuf {
    if has_extension(path, "txt") {
        path.with_extension("")
    } else {
        path.to_owned()
    }
}

fn by_extension(path: &Path) -> Option<Kind> {
    let kinds = [
        ("in", Kind::Input),
        ("out", Kind::Answer),
        ("ans", Kind::Answer),
    ];
    let path = without_txt(path);
    kinds
        .into_iter()
        .find_map(|(extension, kind)| has_extension(&path, extension).then_some(kind))
}

/// `in/NAME.txt` and `out/NAME.txt`.
fn by_folder(path: &Path, settings: &Settings) -> Option<Kind> {
    // In a heuristic contest, people keep their own outputs there.
    let has_answers = settings.scoring.is_none() || settings.needs_answer();
    match file_name(path.parent().filter(|_| has_extension(path, "txt"))?).as_str() {
        "in" => Some(Kind::Input),
        "out" if has_answers => Some(Kind::Answer),
        _ => None,
    }
}

fn case_name(relative: &Path) -> String {
    let mut path = without_txt(relative);
    if by_extension(relative).is_some() {
        path.set_extension("");
    }
    let folders = path.parent().into_iter().flatten();
    let folders = folders.filter(|&folder| folder != "in" && folder != "out");
    let parts: Vec<_> = folders
        .chain(path.file_name())
        .map(|part| part.to_string_lossy())
        .collect();
    parts.join("/")
}
