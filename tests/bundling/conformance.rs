//! Every package under `tests/fixtures`, in four modes. Beside its manifest each has:
//!
//! - `expected.out`: what `cargo run --release` prints, given `input.txt` if there is one;
//! - `absent.txt` (optional): unreachable names that a shaken bundle must not hold;
//! - `present.txt` (optional): names that every bundle must hold;
//! - `max-bytes.txt` (optional): the largest allowed minified bundle.
//!
//! `LADDER_CASE=text` runs only those whose name holds that text.

use crate::package::{Package, fixtures};
use crate::parallel::check_all;
use std::collections::HashSet;
use std::fs;
use std::path::Path;
use support::Compiled;

#[test]
fn language_cases() {
    check_folder("cases");
}

#[test]
fn published_crates() {
    check_folder("crates");
}

/// These are of edition 2024, and must mean the same in 2021.
#[test]
fn lowered_cases() {
    check_folder("lowered");
}

fn check_folder(folder: &str) {
    let entries = fs::read_dir(fixtures().join(folder)).unwrap();
    let mut names: Vec<_> = entries
        .map(|it| format!("{folder}/{}", it.unwrap().file_name().display()))
        .collect();
    assert!(!names.is_empty());
    let wanted = std::env::var("LADDER_CASE").unwrap_or_default();
    names.retain(|name| name.contains(&wanted));
    names.sort();
    check_all(&names, |name| check(name));
}

fn check(name: &str) {
    let package = Package::copy_of(name);
    let optional = |file| fs::read_to_string(package.path(file)).unwrap_or_default();
    let own = if has_edition_2024(package.root()) && !name.starts_with("lowered") {
        "2024"
    } else {
        "2021"
    };
    let mut compiled = HashSet::new();
    for (edition, flag) in [
        (own, None),
        (own, Some("--no-shake")),
        (own, Some("--minify")),
        ("2024", None),
    ] {
        let mode = format!("{name} as {edition} {}", flag.unwrap_or_default());
        let arguments: Vec<_> = ["--edition", edition].into_iter().chain(flag).collect();
        let bundled = package.bundle(&arguments);
        assert_eq!(bundled.code, Some(0), "{mode}: {}", bundled.stderr);
        let text = bundled.stdout;

        if compiled.insert((edition, text.clone())) {
            // Optimizing adds only time; the flag gives the rest of a release build.
            let program = Compiled::new(&text, edition, &["-Cdebug-assertions=off"]);
            assert_eq!(
                program.rustc.code,
                Some(0),
                "{mode}: {}",
                program.rustc.stderr
            );
            let output = program
                .run(optional("input.txt").as_bytes())
                .exits(0)
                .stdout;
            assert_eq!(output, package.read("expected.out"), "{mode}");
        }
        let words: HashSet<_> = text
            .split(|it: char| !it.is_alphanumeric() && it != '_')
            .collect();
        for word in optional("present.txt").split_whitespace() {
            assert!(words.contains(word), "{mode} lost `{word}`");
        }
        for word in optional("absent.txt").split_whitespace() {
            assert!(
                flag == Some("--no-shake") || !words.contains(word),
                "{mode} kept `{word}`"
            );
        }
        if let (Some("--minify"), Ok(limit)) =
            (flag, optional("max-bytes.txt").trim().parse::<usize>())
        {
            assert!(
                text.len() <= limit,
                "{mode} has {} bytes of {limit}",
                text.len()
            );
        }
        assert!(
            !text.contains(package.root().to_str().unwrap()),
            "{mode} holds a local path"
        );
    }
}

fn has_edition_2024(path: &Path) -> bool {
    match fs::read_dir(path) {
        Ok(mut children) => children.any(|child| has_edition_2024(&child.unwrap().path())),
        Err(_) => {
            path.ends_with("Cargo.toml")
                && fs::read_to_string(path)
                    .unwrap()
                    .contains("edition = \"2024\"")
        }
    }
}
