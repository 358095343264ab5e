//! Problems outside a contest workspace: lone files, Cargo targets and cargo-compete packages.

use crate::contest::{Contest, HELLO, column};
use support::{Compiled, run, run_with_input};

const ECHO: &str =
    "fn main() {\n    print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap());\n}\n";

impl Contest {
    /// A case that [`ECHO`] passes, from the path of its files without their extensions.
    fn echoed(&self, stem: &str) {
        self.write(&format!("{stem}.in"), stem);
        self.write(&format!("{stem}.out"), stem);
    }

    #[track_caller]
    fn passing_cases(&self, arguments: &str) -> Vec<String> {
        let mut names = column(
            &self.run(&format!("test --json {arguments}")).exits(0),
            "case",
        );
        names.sort();
        names
    }
}

#[test]
fn a_lone_file_takes_the_cases_that_are_named_after_it_or_in_a_folder() {
    let project = Contest::bare();
    for source in ["a.rs", "a1.rs", "oj/b.rs", "own/c.rs"] {
        project.write(source, ECHO);
    }
    for stem in ["a", "a-big", "a2", "a1", "a1.x", "ab", "oj/test/sample-1"] {
        project.echoed(stem);
    }
    project.echoed("own/samples/c/1");
    project.echoed("own/samples/d/1");
    let before = project.files("");
    assert_eq!(project.passing_cases("a.rs"), ["a", "a-big", "a2"]);
    assert_eq!(project.passing_cases("a1"), ["a1", "a1.x"]);
    assert_eq!(project.passing_cases("*/?.rs"), ["1", "sample-1"]);
    let bundle = project.run("bundle a.rs").exits(0).stdout;
    Compiled::new(&bundle, "2021", &[]).run(b"7").prints("7");
    let mut after = project.files("");
    after.retain(|path, _| !path.ends_with("ladder-results.json"));
    assert_eq!(after, before);

    project
        .run("test absent.rs")
        .exits(2)
        .says("cannot read absent.rs");
    project
        .run("test a.in")
        .exits(2)
        .says("a.in is not a solution");
    project
        .run("bundle a.rs a1.rs")
        .exits(2)
        .says("name one problem");
}

#[test]
#[ignore = "slow"]
fn a_lone_file_is_run_stressed_and_submitted_under_the_settings_beside_it() {
    let project = Contest::bare();
    project.write("a.rs", ECHO);
    project.write("problem.toml", "judge = 'school'");
    project.write(
        "judges.toml",
        "school.submit = ['cp', '{file}', 'sent.txt']",
    );
    run_with_input(&mut project.command("run a.rs"), b"7\n")
        .exits(0)
        .prints("7");
    run_with_input(
        &mut project.command("add-case a.rs --answer judges.toml"),
        b"7\n",
    )
    .exits(0);
    project.run("submit a.rs").exits(1);
    project.write("a-1.out", "7");
    project.run("submit a.rs").exits(0);
    assert!(project.read("sent.txt").contains(ECHO));
    project
        .run("stress a.rs --generator echo --brute-force true")
        .exits(1)
        .prints("a-stress-1.in");
    assert!(project.path("a-stress-1.out").exists());
}

#[test]
fn watching_a_lone_file_follows_its_source_and_its_cases() {
    let project = Contest::bare();
    project.write("a.rs", ECHO);
    project.echoed("a");
    let watch = project.start("test a.rs --watch");
    watch.wait_for("Watching", 1);
    project.write("a.out", "hello");
    watch.wait_for("WA ", 1);
    project.write("a.rs", HELLO);
    watch.wait_for("AC ", 2);
}

#[test]
#[ignore = "slow"]
fn a_file_in_a_workspace_can_use_the_library() {
    let contest = Contest::empty();
    contest.write("scratch.rs", contest.read("template.rs"));
    contest.run("bundle scratch.rs").exits(0).prints("mod deps");
}

#[test]
#[ignore = "slow"]
fn any_target_of_a_package_is_taken_with_its_features() {
    let project = Contest::bare();
    project.write(
        "Cargo.toml",
        "[package]\nname = 'mine'\nedition = '2021'\n[features]\ndefault = ['x']\nx = []\ny = []\n[workspace]",
    );
    let word = |name| format!("#[cfg(feature = \"{name}\")] print!(\"{name}\");");
    project.write(
        "src/lib.rs",
        format!("pub fn show() {{ {} {} }}", word("x"), word("y")),
    );
    for source in ["src/bin/a.rs", "examples/e.rs"] {
        project.write(source, "fn main() { mine::show() }");
    }
    project.write("test/1.in", "");
    project.write("test/1.out", "x");
    for target in [
        "src/bin/a.rs",
        "a",
        "--bin a",
        "examples/e.rs",
        "--example e",
    ] {
        assert_eq!(project.passing_cases(target), ["1"]);
    }
    for (flags, printed) in [("--features y", "xy"), ("--no-default-features -F y", "y")] {
        let bundle = project
            .run(&format!("bundle --example e {flags}"))
            .exits(0)
            .stdout;
        assert_eq!(Compiled::new(&bundle, "2021", &[]).run(b"").stdout, printed);
    }
    project.run("bundle a --features z").exits(2).says("z");
    project
        .run("bundle --example absent")
        .exits(2)
        .says("absent");
    project.run("bundle --example e --bin a").exits(2);
    Contest::bare()
        .run("bundle --bin a")
        .exits(2)
        .says("no Cargo.toml");
}

const COMPETE: &str = r#"
[package]
name = "abc1"
edition = "2021"

[package.metadata.cargo-compete.bin]
abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }
b = { name = "abc1-b", problem = { platform = "atcoder", url = "https://atcoder.jp/contests/abc1/tasks/abc1_b" } }

[package.metadata.cargo-compete.example]
c = { problem = "https://judge.yosupo.jp/problem/c" }

[[bin]]
name = "abc1-a"
path = "src/bin/a.rs"

[[bin]]
name = "abc1-b"
path = "src/bin/b.rs"

[workspace]
"#;

const SUITE: &str = r#"---
type: Batch
timelimit: 2s 500ms
match: Lines

cases:
  - name: sample1
    in: |
      1 2
    out: |
      1 2
  - in: 007
    out: "007"

extend:
  - type: Text
    path: "./a"
    in: /in/*.txt
    out: /out/*.txt
  - type: Text
    path: ../more
    in: "*.question"
    out: "*.reply"
"#;

fn compete() -> Contest {
    let project = Contest::bare();
    project.write("Cargo.toml", COMPETE);
    for source in ["src/bin/a.rs", "src/bin/b.rs", "examples/c.rs"] {
        project.write(source, ECHO);
    }
    project.write("testcases/a.yml", SUITE);
    project
}

#[test]
fn a_cargo_compete_package_has_its_aliases_judges_and_cases() {
    let project = compete();
    for file in [
        "testcases/a/in/big.txt",
        "testcases/a/out/big.txt",
        "more/x.question",
        "more/x.reply",
    ] {
        project.write(file, "5");
    }
    for problem in [
        "a",
        "A",
        "abc1-a",
        "src/bin/a.rs",
        "--manifest-path . --bin abc1-a",
    ] {
        assert_eq!(
            project.passing_cases(problem),
            ["big", "case2", "sample1", "x"]
        );
    }
    project
        .run("bundle b -o b.txt")
        .exits(0)
        .says("for atcoder");
    project
        .run("bundle c -o c.txt")
        .exits(0)
        .says("for library-checker");
    project
        .run("test d")
        .exits(2)
        .says("there are abc1-a, abc1-b, c");

    project
        .run("add-case b --input more/x.question --answer more/x.reply")
        .exits(0);
    assert_eq!(project.read("testcases/b/out/1.txt"), "5\n");
    let finished = run(project
        .command("test --json abc1-*")
        .current_dir(project.path("src")));
    assert_eq!(
        column(&finished.exits(0), "problem").last().unwrap(),
        "abc1-b"
    );

    project.write(
        "compete.toml",
        "test-suite = '{{ manifest_dir }}/data/{{ bin_name | kebabcase }}.yml'",
    );
    project.write(
        "data/abc1-b.yml",
        "type: Batch\ncases: [{name: moved, in: '1', out: '1'}]",
    );
    assert_eq!(project.passing_cases("b"), ["moved"]);
}

#[test]
fn a_cargo_compete_suite_says_how_to_compare() {
    let project = compete();
    let verdicts = |rule: &str, cases: &[(&str, &str)]| {
        let case =
            |(input, answer): &(_, _)| format!("  - in: \"{input}\"\n    out: \"{answer}\"\n");
        let cases: String = cases.iter().map(case).collect();
        let suite = format!("type: Batch\ntimelimit: ~\nmatch:{rule}\ncases:\n{cases}extend: []\n");
        project.write("testcases/a.yml", suite.replace('\n', "\r\n"));
        column(&project.run("test a --json"), "verdict")
    };
    assert_eq!(verdicts(" Lines", &[("1 2", r"1\n2")]), ["WA"]);
    assert_eq!(verdicts(" SplitWhitespace", &[("1 2", r"1\n2")]), ["AC"]);
    let near = [("0.0001", "0"), ("1000.1", "1000")];
    let float = |relative, absolute| {
        format!("\n  Float:\n    relative_error: {relative}\n    absolute_error: {absolute}")
    };
    assert_eq!(verdicts(&float("1e-3", "1e-3"), &near), ["AC", "AC"]);
    assert_eq!(verdicts(&float("~", "1e-3"), &near), ["AC", "WA"]);
    let checker =
        "\n  Checker:\n    cmd: grep -qf \"$EXPECTED_OUTPUT\" \"$ACTUAL_OUTPUT\"\n    shell: Bash";
    assert_eq!(
        verdicts(checker, &[("abc", "b"), ("abc", "x")]),
        ["AC", "WA"]
    );

    for (suite, complaint) in [
        (
            "type: Batch\ntimelimit: soon",
            "testcases/a.yml: `timelimit`",
        ),
        ("type: Batch\ncases: [{out: '1'}]", "case 1 has no `in`"),
        (
            "type: Batch\nmatch: Roughly",
            "testcases/a.yml is not a cargo-compete test suite",
        ),
        (
            "type: Batch\nextend: [{type: SystemTestCases}]",
            "system tests are not run",
        ),
        ("type: Interactive\ntimelimit: 2s", "interactive"),
    ] {
        project.write("testcases/a.yml", suite);
        project.run("test a").exits(2).says(complaint);
    }
}

#[test]
fn a_cargo_compete_suite_has_the_time_limit() {
    let project = compete();
    project.write(
        "src/bin/a.rs",
        "fn main() { loop { std::hint::spin_loop() } }",
    );
    project.write(
        "testcases/a.yml",
        "type: Batch\ntimelimit: 50ms\ncases: [{in: '', out: ''}]",
    );
    let finished = project.run("test a --json").exits(1);
    assert_eq!(column(&finished, "verdict"), ["TLE"]);
    assert!(column(&finished, "time_ms")[0].parse::<f64>().unwrap() < 1900.0);
}
