//! Where a problem's cases are.

use crate::system::files::file_name;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct Cases {
    pub listed: Vec<Case>,
    /// Every case in these counts. They need not exist.
    pub folders: Vec<PathBuf>,
    /// The canonical path of the one file or subfolder that the user named.
    pub only: Option<PathBuf>,
}

/// The cases that are named after `source` and lie beside it: `a.in`, `a-2.in` and `a3.in` for `a.rs`.
pub fn named_after(source: &Path) -> Vec<Case> {
    let entries = source.parent().and_then(|folder| folder.read_dir().ok());
    let files = entries.into_iter().flatten().flatten();
    let names: Vec<_> = files.map(|entry| file_name(&entry.path())).collect();
    // `a1.in` is not `a.rs`'s if there is an `a1.rs`.
    let owner = |case: &str| {
        let sources = names.iter().filter_map(|name| name.strip_suffix(".rs"));
        let owners = sources.filter(|stem| is_named_after(case, stem));
        owners.max_by_key(|stem| stem.len())
    };
    let own = file_name(&source.with_extension(""));
    let case = |file: &String| {
        let name = file.trim_end_matches(".txt").strip_suffix(".in")?;
        let input = source.with_file_name(file);
        (is_named_after(name, &own) && owner(name) == Some(&own)).then(|| Case {
            name: name.to_owned(),
            answer: answer_beside(&input),
            input,
        })
    };
    let mut cases: Vec<_> = names.iter().filter_map(case).collect();
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    cases
}

fn is_named_after(case: &str, stem: &str) -> bool {
    case.strip_prefix(stem).is_some_and(|rest| {
        let is_number = rest.chars().all(|letter| letter.is_ascii_digit());
        rest.is_empty()
            || rest.starts_with(['-', '_', '.'])
            || is_number && !stem.ends_with(|letter: char| letter.is_ascii_digit())
    })
}

/// Notepad adds `.txt` to any name.
pub fn answer_beside(input: &Path) -> Option<PathBuf> {
    let name = file_name(input);
    let stem = name.trim_end_matches(".txt").strip_suffix(".in")?;
    ["ans", "out", "ans.txt", "out.txt"]
        .into_iter()
        .map(|extension| input.with_file_name(format!("{stem}.{extension}")))
        .find(|path| path.exists())
}
