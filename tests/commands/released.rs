//! The workspaces that earlier releases made, with a contestant's additions, keep working.

use crate::contest::{Contest, column};
use std::fs;

/// By format, the problem of each case.
const PROBLEMS: [&str; 2] = [
    "1900a 1900a api files floats guess pair",
    "algebra basics codeforces-9001-a codeforces-9001-b product scored scored sum",
];

#[track_caller]
pub fn all_pass(contest: &Contest, format: usize) {
    // Optimizing the whole library would take most of this test's time.
    let judges = contest.read("judges.toml");
    let unoptimized = "\n[library-checker]\nflags = []\n";
    contest.write("judges.toml", judges + unoptimized);
    let finished = contest.run("test --json").exits(0).never_says("edited");
    assert_eq!(column(&finished, "problem").join(" "), PROBLEMS[format - 1]);
    assert!(column(&finished, "verdict").iter().all(|it| it == "AC"));
}

#[test]
#[ignore = "slow"]
fn the_second_formats_problems_pass() {
    let contest = Contest::released(2);
    let library = contest.files("library");
    all_pass(&contest, 2);
    assert!(contest.files("library") == library);
}

#[test]
#[ignore = "slow"]
fn the_first_formats_problems_pass_and_it_takes_new_ones() {
    let contest = Contest::released(1);
    let library = contest.files("library");
    contest.run("bundle --check files").exits(0);
    all_pass(&contest, 1);
    contest
        .run("stress pair --runs 3")
        .exits(0)
        .prints("No difference");
    let manifest = contest.read("solutions/Cargo.toml");
    contest.run("new more").exits(0);
    assert!(contest.read("solutions/Cargo.toml").starts_with(&manifest));
    assert_eq!(contest.files("library"), library);
}

#[test]
fn edits_to_its_bundles_are_kept_although_they_have_no_checksum() {
    let contest = Contest::released(1);
    let typed = contest.read("solutions/pair/main.rs") + "fn an_hour_of_work() {}\n";
    contest.write("solutions/pair/main.rs", &typed);
    contest
        .run("bundle pair")
        .exits(0)
        .says("kept as solutions/pair/main.rs.edited");
    assert_eq!(contest.read("solutions/pair/main.rs.edited"), typed);

    // This edit cannot be told from an older solution's bundle.
    let subtle = contest
        .read("solutions/1900a/main.rs")
        .replacen("fn main", "\nfn main", 1);
    contest.write("solutions/1900a/main.rs", &subtle);
    contest.run("bundle 1900a").exits(0).never_says("warning");
    let hidden = contest.path("solutions/1900a/.ladder-old-main.rs.txt");
    assert_eq!(fs::read_to_string(hidden).unwrap(), subtle);
}
