//! The README's commands do what it says. They are written for `sh`.
#![cfg(unix)]

use std::fs;
use support::{Compiled, Finished, Scratch, copy_folder, ladder, repository, run};

const PROBLEM: &str = "solutions/luogu-p5363";

/// The first block in `language` after `heading`.
fn block(heading: &str, language: &str) -> String {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    let find = || {
        let (_, section) = readme.split_once(&format!("{heading}\n"))?;
        let (_, rest) = section.split_once(&format!("```{language}\n"))?;
        Some(rest.split_once("```")?.0.to_owned())
    };
    find().unwrap_or_else(|| panic!("no {language} block after {heading:?}"))
}

/// Stops at the first failure.
fn shell(script: &str, folder: &Scratch) -> Finished {
    run(support::shell(&ladder!(), &format!("set -e\n{script}")).current_dir(folder.root()))
}

/// Without the digits of times and sizes, and the spaces that align them.
fn without_measures(screen: &str) -> Vec<String> {
    let row = |line: &str| {
        let mut words: Vec<_> = line.split_whitespace().collect();
        if let [.., time, "ms", memory, "MB"] = &mut words[..] {
            (*time, *memory) = ("_", "_");
        }
        words.join(" ")
    };
    screen.lines().map(row).collect()
}

#[test]
fn the_solution_is_the_committed_one() {
    let committed = fs::read_to_string(repository().join(PROBLEM).join("solution.rs")).unwrap();
    assert_eq!(block("# ladder", "rust"), committed);
}

#[test]
fn the_console_shows_what_the_tool_prints() {
    let console = block("# ladder", "console");
    let (command, screen) = console.split_once('\n').unwrap();
    let workspace = Scratch::default();
    run(&mut ladder!("init", workspace.root())).exits(0);
    copy_folder(&repository().join(PROBLEM), &workspace.path(PROBLEM));
    let finished = shell(command.strip_prefix("$ ").unwrap(), &workspace).exits(0);
    assert_eq!(without_measures(&finished.stdout), without_measures(screen));
}

#[test]
fn the_contest_ends_with_an_accepted_sample_and_a_bundle_that_works() {
    let finished = shell(&block("## In a contest", "sh"), &Scratch::default())
        .exits(0)
        .prints("AC   1")
        .never_says("warning");
    let bundle = &finished.stdout[finished.stdout.find("// Generated").unwrap()..];
    let sum = Compiled::new(bundle, "2021", &[]).run(b"2 20 22").exits(0);
    assert_eq!(sum.stdout, "42\n");
}
