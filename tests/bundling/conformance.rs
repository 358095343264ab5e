//! Every package under `tests/fixtures`: in five modes with `--features thorough`, and else in
//! the most telling ones. Beside its manifest each has
//! `expected.out`: what `cargo run --release` prints. It may also have:
//!
//! - `input.txt`: its standard input;
//! - `absent.txt`: unreachable names that a shaken bundle must not hold;
//! - `absent-tight.txt`: names that `--tight` must remove as well;
//! - `present.txt`: names that every bundle must hold;
//! - `max-bytes.txt`: the largest allowed minified bundle;
//! - `max-tight-bytes.txt`: the largest allowed tight bundle, then any flags to measure it with;
//! - `edition.txt`: the judge's edition, where it is not the package's own;
//! - `may-warn`: a warning or refusal that names a file and line passes too;
//! - `warns`: the output must be right, but a warning is due.
//!
//! Without one of the last two, any warning is a false alarm.
//! `LADDER_CASE=text` runs only those whose name holds that text.

use crate::package::{Package, fixtures};
use std::collections::HashSet;
use std::fs;
use std::path::Path;
use support::{Compiled, THOROUGH, check_all};

const FOLDERS: [&str; 4] = ["cases", "crates", "lowered", "subtle"];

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

/// These compile whatever the bundler does, and differ only in what they print.
#[test]
fn subtle_cases() {
    check_folder("subtle");
}

fn check_folder(folder: &str) {
    assert!(
        FOLDERS.iter().any(|it| !wanted_in(it).is_empty()),
        "LADDER_CASE matches no case"
    );
    check_all(&wanted_in(folder), |name| Case::new(name).check());
}

fn wanted_in(folder: &str) -> Vec<String> {
    let wanted = std::env::var("LADDER_CASE").unwrap_or_default();
    let entries = fs::read_dir(fixtures().join(folder)).unwrap();
    let mut names: Vec<_> = entries
        .map(|it| format!("{folder}/{}", it.unwrap().file_name().display()))
        .filter(|name| name.contains(&wanted))
        .collect();
    names.sort();
    names
}

struct Case<'a> {
    name: &'a str,
    package: Package,
}

impl<'a> Case<'a> {
    fn new(name: &'a str) -> Self {
        let package = Package::copy_of(name);
        Self { name, package }
    }

    fn check(&self) {
        let own = self.judge_edition();
        let mut compiled = HashSet::new();
        for (edition, flag) in self.modes(&own) {
            let mode = format!("{} as {edition} {}", self.name, flag.unwrap_or_default());
            let Some(text) = self.bundle(&mode, edition, flag.as_slice()) else {
                continue;
            };
            if compiled.insert((edition, text.clone())) {
                self.check_output(&mode, edition, &text);
            }
            self.check_text(&mode, flag, &text);
        }
        if let [limit, flags @ ..] = &self.words("max-tight-bytes.txt")[..] {
            let flags: Vec<_> = flags
                .iter()
                .map(String::as_str)
                .chain(["--tight"])
                .collect();
            check_size(
                self.name,
                &self.bundle(self.name, &own, &flags).unwrap(),
                limit,
            );
        }
    }

    /// Each is an edition and a flag.
    fn modes<'b>(&self, own: &'b str) -> Vec<(&'b str, Option<&'static str>)> {
        let flags = [None, Some("--no-shake"), Some("--minify"), Some("--tight")];
        if THOROUGH || self.name.starts_with("subtle") {
            let modes = flags.into_iter().map(|flag| (own, flag));
            return modes.chain([("2024", None)]).collect();
        }
        let mut modes = vec![("2024", Some("--minify"))];
        // Published crates are slow to build, and the other folders try the plain mode often enough.
        if !self.name.starts_with("crates") {
            modes.push((own, None));
        }
        if self.package.path("absent-tight.txt").exists() {
            modes.push((own, Some("--tight")));
        }
        modes
    }

    /// `None` after a warning or refusal that the case allows in place of the right output.
    fn bundle(&self, mode: &str, edition: &str, flags: &[&str]) -> Option<String> {
        let bundled = self
            .package
            .bundle(&[&["--edition", edition], flags].concat());
        let has = |file| self.package.path(file).exists();
        let said = &bundled.stderr;
        if has("may-warn") && complains_of_a_line(said) {
            return None;
        }
        assert_eq!(bundled.code, Some(0), "{mode}: {said}");
        let has_warned = said.lines().any(|line| line.starts_with("warning"));
        assert!(!has_warned || has("warns"), "{mode}: false alarm: {said}");
        Some(bundled.stdout)
    }

    fn check_output(&self, mode: &str, edition: &str, text: &str) {
        // Optimizing adds only time; the flag gives the rest of a release build.
        let program = Compiled::new(text, edition, &["-Cdebug-assertions=off"]);
        assert_eq!(
            program.rustc.code,
            Some(0),
            "{mode}: {}",
            program.rustc.stderr
        );
        let ran = program.run(self.optional("input.txt").as_bytes());
        assert_eq!(
            ran.exits(0).stdout,
            self.package.read("expected.out"),
            "{mode}"
        );
    }

    fn check_text(&self, mode: &str, flag: Option<&str>, text: &str) {
        let words: HashSet<_> = text
            .split(|it: char| !it.is_alphanumeric() && it != '_')
            .collect();
        for word in self.words("present.txt") {
            assert!(words.contains(&*word), "{mode} lost `{word}`");
        }
        let lists: &[&str] = match flag {
            Some("--no-shake") => &[],
            Some("--tight") => &["absent.txt", "absent-tight.txt"],
            _ => &["absent.txt"],
        };
        for word in lists.iter().flat_map(|list| self.words(list)) {
            assert!(!words.contains(&*word), "{mode} kept `{word}`");
        }
        if let (Some("--minify"), [limit]) = (flag, &self.words("max-bytes.txt")[..]) {
            check_size(mode, text, limit);
        }
        let folder = self.package.root().to_str().unwrap();
        assert!(!text.contains(folder), "{mode} holds a local path");
    }

    /// Judges offer 2021 and 2024 only, so older crates are lifted to 2021.
    fn judge_edition(&self) -> String {
        let is_newest = has_edition_2024(self.package.root()) && !self.name.starts_with("lowered");
        let usual = if is_newest { "2024" } else { "2021" };
        (self.words("edition.txt").pop()).unwrap_or_else(|| usual.to_owned())
    }

    fn optional(&self, file: &str) -> String {
        fs::read_to_string(self.package.path(file)).unwrap_or_default()
    }

    fn words(&self, file: &str) -> Vec<String> {
        let text = self.optional(file);
        text.split_whitespace().map(str::to_owned).collect()
    }
}

fn check_size(mode: &str, text: &str, limit: &str) {
    let (size, limit) = (text.len(), limit.parse().unwrap());
    assert!(size <= limit, "{mode} has {size} bytes of {limit}");
}

/// Whether a warning or an error is followed by `file.rs:line`.
fn complains_of_a_line(stderr: &str) -> bool {
    let is_complaint = |line: &&str| line.starts_with("warning") || line.starts_with("error");
    let lines = stderr.lines().skip_while(|line| !is_complaint(line));
    let mut places = lines.flat_map(|line| line.split(".rs:").skip(1));
    places.any(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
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
