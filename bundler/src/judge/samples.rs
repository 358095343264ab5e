//! Finds the cases in a folder, as ladder, oj, Kattis, Luogu or Library Checker lays it out.

use crate::system::files::{cannot_read, file_name};
use crate::system::terminal::{self, shown};
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
struct Files {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

/// In natural order. There is at least one.
pub fn find_samples(folder: &Path) -> Result<Vec<Case>> {
    let folder = std::path::absolute(folder)?;
    let mut by_name: BTreeMap<String, Files> = BTreeMap::new();
    // Library Checker's `in/` may be given itself, with `out/` beside it.
    let beside = (file_name(&folder) == "in").then(|| folder.with_file_name("out"));
    for root in [Some(&folder), beside.as_ref()]
        .into_iter()
        .flatten()
        .filter(|root| root.is_dir())
    {
        let walk = walkdir::WalkDir::new(root).follow_links(true).into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !is_foreign(&file_name(entry.path())))
        {
            let entry = entry.with_context(|| cannot_read(root))?;
            if let Some((name, is_input)) =
                classify(entry.path().strip_prefix(root)?).filter(|_| entry.file_type().is_file())
            {
                let files = by_name.entry(name).or_default();
                if is_input {
                    &mut files.inputs
                } else {
                    &mut files.answers
                }
                .push(entry.into_path());
            }
        }
    }

    let mut cases = Vec::new();
    for (
        name,
        Files {
            inputs,
            mut answers,
        },
    ) in by_name
    {
        // `.ans` sorts first: beside it, `.out` is usually some program's output.
        answers.sort();
        if let [used, other, ..] = &answers[..] {
            terminal::warning(format_args!(
                "{} is the answer, so {} is ignored",
                shown(used),
                shown(other)
            ));
        }
        match &inputs[..] {
            [input] => cases.push(Case {
                name,
                input: input.clone(),
                answer: answers.into_iter().next(),
            }),
            [one, other, ..] => bail!(
                "{} and {} are both the input of case {name}",
                shown(one),
                shown(other)
            ),
            [] => answers.iter().for_each(|answer| {
                terminal::warning(format_args!(
                    "{} has no .in file, so it is ignored",
                    shown(answer)
                ))
            }),
        }
    }
    if cases.is_empty() {
        let state = if folder.is_dir() {
            ""
        } else {
            ", which is not a folder"
        };
        bail!(
            "no samples in {}{state}: a sample is NAME.in with NAME.out or NAME.ans",
            shown(&folder)
        );
    }
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    Ok(cases)
}

/// Hidden files, an archive's litter, build output, and the cases that test a Kattis package's validators.
fn is_foreign(name: &str) -> bool {
    name.starts_with('.')
        || [
            "__MACOSX",
            "target",
            "invalid_input",
            "invalid_inputs",
            "invalid_output",
            "valid_output",
        ]
        .contains(&name)
}

/// The case that a file belongs to, and whether it is the input.
fn classify(relative: &Path) -> Option<(String, bool)> {
    let has = |path: &Path, wanted| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    // Notepad adds `.txt`, and Explorer hides it.
    let path = if has(relative, "txt") {
        relative.with_extension("")
    } else {
        relative.to_owned()
    };
    let is_input = has(&path, "in");
    if !(is_input || has(&path, "out") || has(&path, "ans")) {
        return None;
    }
    let folders = path
        .parent()?
        .iter()
        .filter(|&folder| folder != "in" && folder != "out");
    let parts: Vec<_> = folders
        .chain(path.file_stem())
        .map(|part| part.to_string_lossy())
        .collect();
    Some((parts.join("/"), is_input))
}
