//! `add`, with a folder of made-up crates in place of the registry.

use crate::contest::Contest;
use crate::listen::extension::{Listener, payload};
use support::run;

const MANIFEST: &str = "solutions/Cargo.toml";

/// The judge `school` has the older of two versions of `quick_read`.
fn with_registry() -> Contest {
    let contest = Contest::empty();
    for (name, version, rest) in [
        ("quick_read", "0.5.0", "features.derive = []"),
        ("quick_read", "0.5.1", "features.derive = []"),
        ("other", "1.0.0", ""),
        ("broken", "1.0.0", "dependencies.absent = '1'"),
    ] {
        let write = |file: &str, text: &str| {
            contest.write(&format!("vendor/{name}-{version}/{file}"), text)
        };
        write(
            "Cargo.toml",
            &format!(
                "package = {{ name = '{name}', version = '{version}', edition = '2021' }}\n{rest}"
            ),
        );
        write(".cargo-checksum.json", r#"{"files": {}}"#);
        write("src/lib.rs", "pub fn inlined() {}");
    }
    contest.write(
        ".cargo/config.toml",
        "net.offline = true\nsource.crates-io.replace-with = 'here'\nsource.here.directory = 'vendor'",
    );
    contest.write(
        "judges.toml",
        "[school]\nhosts = ['judge.example']\ncrates.quick_read = { version = '0.5.0', features = ['derive'] }",
    );
    contest
}

const PINNED: &str = r#"quick_read = { version = "=0.5.0", features = ["derive"] }"#;

#[test]
fn the_judges_version_replaces_another_and_stays_out_of_the_bundle() {
    let contest = with_registry();
    contest.write(
        "solutions/a/solution.rs",
        "fn main() { quick_read::inlined() }",
    );
    contest
        .run("add quick_read")
        .exits(0)
        .says("--judge school");
    assert!(contest.read(MANIFEST).contains(r#"quick_read = "0.5.1""#));
    contest
        .run("add Quick-Read other --judge school")
        .exits(0)
        .says("quick_read 0.5.0 to solutions/Cargo.toml, as school has it")
        .says("other to solutions/Cargo.toml; bundles will hold");
    let manifest = contest.read(MANIFEST);
    assert!(
        manifest.contains(PINNED) && manifest.contains("other = "),
        "{manifest}"
    );
    contest.run("bundle a --judge school").exits(0);
    assert!(!contest.read("solutions/a/main.rs").contains("fn inlined"));
}

#[test]
fn without_the_flag_the_judge_is_that_of_the_problem_at_hand() {
    let contest = with_registry();
    Listener::start(&contest).import(&payload("A", "https://judge.example/1"));
    contest.run("new b").exits(0);
    let mut in_b = contest.command("add quick_read");
    run(in_b.current_dir(contest.path("solutions/b")))
        .exits(0)
        .says("bundles will hold");
    contest.run("add quick_read").exits(0);
    assert!(contest.read(MANIFEST).contains(PINNED));
    contest
        .run("add quick_read@0.5.1")
        .exits(0)
        .says("bundles will hold");
}

#[test]
fn after_any_error_nothing_is_added() {
    let contest = with_registry();
    let before = contest.read(MANIFEST);
    for (line, reason) in [
        ("add", "<CRATE>"),
        ("add other --judge nowhere", "unknown judge"),
        ("add other absent", "absent"),
        ("add other broken", "absent"),
        ("add -- --git=x", "nothing was added"),
        (
            "add quick_read@0.5.1 --judge school",
            "has quick_read 0.5.0",
        ),
    ] {
        contest.run(line).exits(2).says(reason);
        assert_eq!(contest.read(MANIFEST), before, "{line}");
    }
    Contest::bare()
        .run("add other")
        .exits(2)
        .says("no Cargo.toml");
}
