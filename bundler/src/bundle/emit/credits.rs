//! Credits the third-party crates in a bundle.

use crate::toolchain::crate_graph::Crate;
use std::path::{Path, PathBuf};

/// Licences that ask for no notice.
const FREE_OF_NOTICE: [&str; 5] = ["0BSD", "CC0-1.0", "MIT-0", "Unlicense", "WTFPL"];
const LICENSE_FILE_PREFIXES: [&str; 6] = [
    "COPYING",
    "COPYRIGHT",
    "LICENCE",
    "LICENSE",
    "NOTICE",
    "UNLICENSE",
];

/// Line comments that credit the inlined `crates`, ending in a newline unless empty.
pub fn credits(crates: &[&Crate], full_licenses: bool) -> String {
    let mut credits: Vec<_> = crates.iter().filter_map(|it| Credit::of(it)).collect();
    credits.sort_by(|a, b| a.title.cmp(&b.title));
    credits.dedup_by(|a, b| a.title == b.title);
    let mut lines = Vec::new();
    for credit in &credits {
        lines.push(format!(
            "{} ({}) {}",
            credit.title, credit.license, credit.link
        ));
        lines.extend(
            copyright_lines(&credit.texts)
                .iter()
                .map(|line| format!("  {line}")),
        );
    }
    if full_licenses {
        lines.extend(whole_texts(&credits));
    }
    lines.iter().map(|line| comment(line)).collect()
}

struct Credit {
    title: String,
    license: String,
    link: String,
    texts: Vec<String>,
}

impl Credit {
    fn of(krate: &Crate) -> Option<Self> {
        let field = |name: &str| {
            let value = krate.env.get(&format!("CARGO_PKG_{name}"))?.trim();
            (!value.is_empty()).then_some(value)
        };
        let license = field("LICENSE");
        if krate.is_local && license.map_or(field("LICENSE_FILE").is_none(), needs_no_notice) {
            return None;
        }
        let folder = krate.manifest_path.parent()?;
        let mut files = license_files(folder);
        files.extend(
            field("LICENSE_FILE")
                .map(|name| folder.join(name))
                .filter(|it| !files.contains(it)),
        );
        if files.is_empty() {
            files = repository_license_files(folder);
        }
        let texts = files.iter().filter_map(|path| std::fs::read(path).ok());
        let texts = texts.map(|it| {
            String::from_utf8_lossy(&it)
                .trim_start_matches('\u{feff}')
                .to_owned()
        });
        let mut links = ["REPOSITORY", "HOMEPAGE"].into_iter().filter_map(field);
        let fallback = if files.is_empty() {
            "no licence given"
        } else {
            "its own licence"
        };
        Some(Self {
            title: format!("{} {}", krate.package, krate.version),
            license: license.unwrap_or(fallback).to_owned(),
            link: links
                .find(|it| it.starts_with("http"))
                .unwrap_or_default()
                .to_owned(),
            texts: texts.collect(),
        })
    }
}

fn needs_no_notice(expression: &str) -> bool {
    let mut choices = expression.split(" OR ").flat_map(|it| it.split('/'));
    !expression.contains(" AND ") && choices.any(|it| FREE_OF_NOTICE.contains(&it.trim()))
}

fn license_files(folder: &Path) -> Vec<PathBuf> {
    let is_license = |path: &PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_uppercase();
        LICENSE_FILE_PREFIXES.iter().any(|it| name.starts_with(it))
            && !name.ends_with(".RS")
            && path.is_file()
    };
    let children = folder.read_dir().into_iter().flatten().flatten();
    let mut files: Vec<_> = children.map(|it| it.path()).filter(is_license).collect();
    files.sort();
    files
}

/// A member of a workspace often leaves its licence to the workspace's root.
fn repository_license_files(package: &Path) -> Vec<PathBuf> {
    let is_packaged = package.join("Cargo.toml.orig").exists() || package.join(".git").exists();
    let root = package
        .ancestors()
        .skip(1)
        .find(|it| it.join("Cargo.toml").is_file());
    root.filter(|_| !is_packaged)
        .map(license_files)
        .unwrap_or_default()
}

fn copyright_lines(texts: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    for line in texts.iter().flat_map(|text| text.lines()) {
        let line = squeezed(line.trim_start_matches(['#', '*', '/', '>', '-', ' ']));
        if names_a_holder(&line) && !found.contains(&line) {
            found.push(line);
        }
    }
    found
}

/// Tells a copyright line from a licence's own prose and from its unfilled templates.
fn names_a_holder(line: &str) -> bool {
    let lower = line.to_lowercase();
    let words: Vec<_> = lower
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect();
    let prose = [
        "and",
        "holder",
        "holders",
        "law",
        "license",
        "notice",
        "notices",
        "owner",
        "owners",
        "statement",
    ];
    let starts_right = ["Copyright ", "Copyright:", "COPYRIGHT ", "©"]
        .iter()
        .any(|it| line.starts_with(it));
    starts_right
        && words
            .iter()
            .find(|it| **it != "copyright")
            .is_some_and(|it| !prose.contains(it))
        && !words.iter().any(|it| matches!(*it, "yyyy" | "year"))
}

/// Each distinct text once, under the names of the crates that carry it.
fn whole_texts(credits: &[Credit]) -> Vec<String> {
    let mut distinct: Vec<(String, &str, Vec<&str>)> = Vec::new();
    for credit in credits {
        for text in &credit.texts {
            let words = squeezed(text);
            match distinct.iter_mut().find(|it| it.0 == words) {
                Some((.., owners)) => owners.push(&credit.title),
                None => distinct.push((words, text, vec![&credit.title])),
            }
        }
    }
    let mut lines = Vec::new();
    for (_, text, mut owners) in distinct {
        owners.dedup();
        lines.extend([
            String::new(),
            format!("----- Licence of {} -----", owners.join(", ")),
        ]);
        lines.extend(text.trim_matches(['\r', '\n']).lines().map(str::to_owned));
    }
    lines
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Nothing in `line` can end the comment, make it a doc comment, or hide code by reordering it.
fn comment(line: &str) -> String {
    let is_unsafe = |it: char| {
        it.is_control()
            || matches!(it, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    format!("// {}", line.replace(is_unsafe, " "))
        .trim_end()
        .to_owned()
        + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_comment_text() {
        assert_eq!(comment("/ a\nfn b\r\u{202e}!"), "// / a fn b  !\n");
        assert_eq!(comment(""), "//\n");
    }

    #[test]
    fn copyright_lines_are_told_from_prose() {
        let text = "Copyright (c)  2015 A\ncopyright notice that is\nCopyright [yyyy] [name]\n\
                    COPYRIGHT HOLDERS BE LIABLE\n * © B and C\nCopyright (c) 2015 A\nCopyright and Related";
        assert_eq!(
            copyright_lines(&[text.into()]),
            ["Copyright (c) 2015 A", "© B and C"]
        );
    }

    #[test]
    fn one_choice_without_notice_is_enough() {
        assert!(needs_no_notice("MIT-0") && needs_no_notice("Unlicense OR MIT"));
        assert!(!needs_no_notice("MIT") && !needs_no_notice("MIT-0 OR MIT AND Zlib"));
    }
}
