//! `init`, `new`, and how a command finds its problems.

mod guide;
mod names;
mod targets;

use crate::contest::{Contest, HELLO, column};
use std::fs;
use std::process::Command;
use support::{Scratch, ladder, run};

#[test]
#[ignore = "slow"]
fn a_new_workspace_has_the_library_and_a_template_that_uses_it() {
    let contest = Contest::empty();
    contest.run("test").exits(2).says("cargo ladder new");
    contest
        .run("new a --judge nowhere")
        .exits(2)
        .says("unknown judge");
    contest.run("new a --judge luogu").exits(0);
    contest
        .judges("", &[("3\n1 2 3", "6", "AC")])
        .never_says("warning");
    contest.run("bundle").says("for luogu");
}

#[test]
fn a_let_chain_passes_both_the_samples_and_cargo() {
    let contest = Contest::empty();
    contest.run("new a").exits(0);
    let source =
        "fn main() { if let Some(n) = \"7\".parse::<u8>().ok() && n > 1 { println!(\"{n}\") } }";
    contest.write("solutions/a/solution.rs", source);
    contest.judges("", &[("", "7", "AC")]);
    contest.write("library/src/lib.rs", "");
    let mut check = Command::new(env!("CARGO"));
    check.args(["check", "--offline", "--target-dir=target", "--bin=a"]);
    run(check.current_dir(contest.root())).exits(0);
}

#[test]
fn git_sees_the_sources_of_a_new_workspace_but_no_bundle() {
    let contest = Contest::with(HELLO);
    contest.run("bundle").exits(0);
    let git = |line: &str| {
        run(Command::new("git")
            .args(line.split(' '))
            .current_dir(contest.root()))
    };
    git("init").exits(0);
    let seen = git("status --short --untracked-files=all")
        .prints("solutions/a/solution.rs")
        .prints("library/.release.json")
        .prints(".vscode/settings.json");
    assert!(contest.path("solutions/a/main.rs").exists() && !seen.stdout.contains("main.rs"));
    let editor: serde_json::Value =
        serde_json::from_str(&contest.read(".vscode/settings.json")).unwrap();
    assert_eq!(editor["rust-analyzer.check.workspace"], false);
}

#[test]
#[ignore = "slow"]
fn cargo_runs_the_users_tests_of_the_library_and_none_of_ours() {
    let contest = Contest::empty();
    let own = "/// ```\n/// library::mine();\n/// ```\npub fn mine() {}\n#[test]\nfn own() {}\n";
    contest.write(
        "library/src/lib.rs",
        contest.read("library/src/lib.rs") + own,
    );
    let mut test = Command::new(env!("CARGO"));
    test.args(["test", "--offline", "--target-dir=target", "-p", "library"]);
    let finished = run(test.current_dir(contest.root()))
        .exits(0)
        .never_says("warning");
    let report = finished.stdout;
    assert_eq!(
        report.matches("1 passed; 0 failed; 0 ignored").count(),
        2,
        "{report}"
    );
}

#[test]
fn verbose_shows_the_programs_that_run() {
    let contest = Contest::hello();
    for line in ["-v test a", "test a --verbose"] {
        contest.run(line).exits(0).says("running ");
    }
    contest.run("test a").exits(0).never_says("running ");
}

#[test]
fn init_overwrites_nothing() {
    let scratch = Scratch::default();
    scratch.write("Cargo.toml", "mine");
    run(&mut ladder!("init", scratch.root()))
        .exits(2)
        .says("Cargo.toml exists already");
    assert_eq!(fs::read_dir(scratch.root()).unwrap().count(), 1);
    scratch.write("other/template.rs", "mine");
    run(&mut ladder!("init", scratch.path("other"))).exits(0);
    run(&mut ladder!("init", scratch.path("other")))
        .exits(2)
        .says("is a workspace already");
    assert_eq!(
        [
            scratch.read("Cargo.toml"),
            scratch.read("other/template.rs")
        ],
        ["mine"; 2]
    );
}

#[test]
#[ignore = "slow"]
fn any_reasonable_name_becomes_a_cargo_target() {
    let contest = Contest::empty();
    contest.write("template.rs", HELLO);
    let names = [
        "1900a",
        "test",
        "deps",
        "build",
        "library",
        "template",
        "移动金币",
        "黑白棋",
        "A. \"Two\" Words",
        "a-b",
        "a_b",
        "fn",
        "src",
        "gone",
    ];
    run(contest.command("new").args(names)).exits(0);
    fs::remove_dir_all(contest.path("solutions/gone")).unwrap();
    contest.run("new last").exits(0);
    for name in &names[..names.len() - 1] {
        assert_eq!(
            contest.read(&format!("solutions/{name}/solution.rs")),
            HELLO
        );
    }
    assert_eq!(
        contest
            .read("solutions/Cargo.toml")
            .matches("solution.rs")
            .count(),
        names.len()
    );
    contest.run("bundle").exits(0);
    let mut check = Command::new(env!("CARGO"));
    check
        .args(["check", "--offline", "--target-dir", "target"])
        .current_dir(contest.root());
    run(&mut check).exits(0).never_says("warning");
}

#[test]
fn new_keeps_what_exists_and_stays_inside_solutions() {
    let contest = Contest::with("mine");
    contest.run("new a").exits(2).says("exists already");
    contest.write("solutions/begun/samples/1.in", "mine");
    contest
        .run("new begun twice twice")
        .exits(2)
        .says("exists already");
    assert_eq!(contest.read("solutions/begun/samples/1.in"), "mine");
    for made in ["begun", "twice"] {
        assert!(
            contest
                .path(&format!("solutions/{made}/solution.rs"))
                .exists()
        );
    }
    assert_eq!(contest.read("solutions/a/solution.rs"), "mine");
    let outside = contest.path("outside");
    for name in [
        "../outside",
        outside.to_str().unwrap(),
        "..",
        ".",
        "",
        "b/c",
        "b\nc",
        "Cargo.toml",
    ] {
        run(contest.command("new").arg(name)).exits(2);
    }
    assert!(!outside.exists());
    assert_eq!(fs::read_dir(contest.path("solutions")).unwrap().count(), 4);
}

#[test]
fn new_changes_only_the_entries_of_the_manifest() {
    let contest = Contest::empty();
    contest.write("solutions/kept/solution.rs", HELLO);
    let head = "\u{feff}[package]\nname = 'solutions'   # Mine.\n";
    let kept = "\n[[bin]]\nname = 'b'\npath = 'kept/solution.rs'\n";
    let gone = "\n# Above.\n[[bin]] # Beside.\nname = 'a'\n  # Inside.\n  path = 'gone/solution.rs' # After.\n";
    let plain = "\n[[bin]]\nname = 'c'\npath = 'lost/solution.rs'\n";
    let comments = "\n# Above.\n # Beside.\n  # Inside.\n   # After.\n";
    let added = "\n[[bin]]\nname = \"b-2\"\npath = \"b/solution.rs\"\ntest = false\ndoc = false\n";
    let inline = "{ name = \"b\", path = \"b/solution.rs\", test = false, doc = false },";
    let manifests = [
        (
            format!("{head}{gone}{plain}{kept}# Last."),
            format!("{head}{comments}{kept}# Last.\n{added}"),
        ),
        (
            "bin = [\n    { name = 'a', path = 'gone/solution.rs' }, # Gone.\n    { name = 'own' },\n]\n".to_owned(),
            format!("bin = [\n    {inline}\n     # Gone.\n    {{ name = 'own' }},\n]\n"),
        ),
    ];
    for (before, after) in manifests {
        for line_end in ["\n", "\r\n"] {
            contest.write("solutions/Cargo.toml", before.replace('\n', line_end));
            contest.run("new b").exits(0);
            assert_eq!(
                contest.read("solutions/Cargo.toml"),
                after.replace('\n', line_end)
            );
            fs::remove_dir_all(contest.path("solutions/b")).unwrap();
        }
    }
    contest.write("solutions/Cargo.toml", "[package");
    contest.run("new b").exits(2).says("solutions/Cargo.toml");
    assert!(!contest.path("solutions/b").exists());
}

#[test]
fn new_writes_the_manifest_once_for_any_number_of_names() {
    let contest = Contest::empty();
    let manifest = contest.path("solutions/Cargo.toml");
    // No letter is ASCII, so all want the same target name.
    let name = |number: usize| "题".repeat(1 + number % 20) + &"号".repeat(number / 20);
    let names: Vec<_> = (0..300).map(name).collect();
    let mut permissions = fs::metadata(&manifest).unwrap().permissions();
    run(contest.command("new").args(&names)).exits(0);
    let text = contest.read("solutions/Cargo.toml");
    assert_eq!(text.matches("/solution.rs").count(), names.len());
    assert!(text.contains("\"problem-300\""));
    // Each write would fail, and say so.
    permissions.set_readonly(true);
    fs::set_permissions(&manifest, permissions).unwrap();
    let finished = contest.run("new a b c").exits(2);
    assert_eq!(finished.stderr.matches("read-only").count(), 1);
}

#[test]
fn the_templates_comments_get_the_problems_name() {
    let contest = Contest::empty();
    let code = "fn main() { println!(\"{{name}}\"); }\r\n";
    contest.write(
        "template.rs",
        format!("// {{{{name}}}}, {{{{ title }}}}: {{{{url}}}}{{{{other}}}}\r\n{code}"),
    );
    contest.run("new a").exits(0);
    assert_eq!(
        contest.read("solutions/a/solution.rs"),
        format!("// a, a: {{{{other}}}}\r\n{code}")
    );
    contest.write("template.rs", b"\n// \xff");
    contest
        .run("new b")
        .exits(2)
        .says("template.rs:2: this is not UTF-8");
}

#[test]
fn open_gives_the_new_solutions_to_the_editor() {
    let contest = Contest::empty();
    contest.script("my editor", "printf '%s\\n' \"$@\" > opened");
    let new = |line, editor| {
        run(contest
            .command(line)
            .env("VISUAL", editor)
            .env("EDITOR", "false"))
    };
    new("new a;b $c --open", "'./my editor' -p --wait").exits(0);
    let root = contest.root().canonicalize().unwrap();
    assert_eq!(
        contest.read("opened").replace(root.to_str().unwrap(), ""),
        "-p\n/solutions/a;b/solution.rs\n/solutions/$c/solution.rs\n"
    );
    new("new d --open", "")
        .exits(2)
        .says("the editor in $EDITOR, failed");
    new("new e --open", "./absent")
        .exits(2)
        .says("cannot run `./absent`");
    assert!(contest.path("solutions/e/solution.rs").exists());
    new("new f --open", "'unclosed").exits(2).says("$VISUAL");
}

#[test]
fn a_path_into_a_problem_is_never_taken_for_something_else() {
    let contest = Contest::hello();
    contest.sample("2", "", "other");
    contest.write("solutions/a/victim.cpp", "int main() {}");
    contest.write("solutions/a/brute.rs", HELLO.replace("hello", "other"));
    let verdicts = |path| {
        let finished = contest.run(&format!("test --json solutions/a/{path}"));
        column(&finished, "verdict")
    };
    for whole in ["solution.rs", "samples", "main.rs"] {
        assert_eq!(verdicts(whole), ["AC", "WA"]);
    }
    assert_eq!(verdicts("samples/1.in"), ["AC"]);
    assert_eq!(verdicts("samples/2.out"), ["WA"]);
    assert_eq!(verdicts("brute.rs"), ["WA", "AC"]);
    assert!(contest.read("solutions/a/main.rs").contains(HELLO));
    for command in ["test", "bundle", "stress", "run"] {
        contest
            .run(&format!("{command} solutions/a/victim.cpp"))
            .exits(2)
            .says("victim.cpp is neither a Rust solution nor a sample");
    }
}

#[test]
fn problems_are_chosen_by_name_ending_path_or_current_folder() {
    let contest = Contest::empty();
    for name in ["round-10-a", "round-9-a", "round-9-b"] {
        contest.write(&format!("solutions/{name}/solution.rs"), HELLO);
        contest.write(&format!("solutions/{name}/samples/1.in"), "");
    }
    let chosen = |folder, names: &[&str]| {
        column(
            &run(contest
                .command("test --json")
                .args(names)
                .current_dir(contest.path(folder))),
            "problem",
        )
    };
    assert_eq!(
        chosen("library", &[]),
        ["round-9-a", "round-9-b", "round-10-a"]
    );
    assert_eq!(chosen("solutions/round-9-b/samples", &[]), ["round-9-b"]);
    assert_eq!(
        chosen("", &["B", "solutions/round-9-a/solution.rs", "round-9-b"]),
        ["round-9-b", "round-9-a"]
    );
    contest
        .run("test a")
        .exits(2)
        .says("could be round-9-a, round-10-a");
    assert_eq!(chosen("", &["10a"]), ["round-10-a"]);
    for pattern in ["round-9-*", "9-[AB]", "solutions/round-?-*"] {
        assert_eq!(chosen("", &[pattern]), ["round-9-a", "round-9-b"]);
    }
    contest.run("test 11-*").exits(2).says("no problem matches");
    contest.run("test [").exits(2).says("not a pattern");
    contest
        .run("test c")
        .exits(2)
        .says("no problem `c`; there are round-9-a, ");
    run(ladder!("test").current_dir(Scratch::default().root()))
        .exits(2)
        .says("cargo ladder init");
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for command in [
        "help",
        "bundle",
        "test",
        "stress",
        "init",
        "new",
        "listen",
        "run",
        "add-case",
        "submit",
        "status",
        "build",
        "snippet",
        "coverage",
        "add",
        "archive",
        "update",
        "completions",
    ] {
        let flag = (command != "help").then_some("--help");
        run(ladder!("ladder", command).args(flag))
            .exits(0)
            .prints("Examples:\n");
    }
    run(&mut ladder!("completions", "cmd"))
        .exits(2)
        .says("bash");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        run(&mut ladder!("completions", shell))
            .exits(0)
            .prints("memory-limit");
    }
}
