//! What follows an edit: quick builds, and the search for regressions.

use crate::contest::{Contest, HELLO, column};
use std::process::Command;
use support::run;

const LIBRARY: &str = r#"pub mod first {
    pub mod inner {
        pub fn recurse(depth: u32) -> u32 {
            let frame = std::hint::black_box([0; 256]);
            if depth == 0 { 0 } else { recurse(depth - 1) + frame[0] }
        }
    }
}

/// Tells the build, which a real program cannot do.
pub fn act(action: &str) -> &'static str {
    match action {
        "panic" => panic!("as asked"),
        "slow" if cfg!(quick) => loop {},
        "deep" => drop(first::inner::recurse(2000)),
        "large" => drop(std::hint::black_box(vec![1u8; 52 << 20])),
        _ => {}
    }
    if cfg!(quick) { "quick" } else { "exact" }
}
"#;

const SOLUTION: &str = r#"fn main() {
    let action = std::io::stdin().lines().next().unwrap().unwrap();
    println!("{}", library::act(&action));
}
"#;

/// Its compiler marks incremental builds.
fn with_marked_builds() -> Contest {
    let contest = Contest::with(SOLUTION);
    contest.write("library/src/lib.rs", LIBRARY);
    contest.script(
        "mark",
        r#"case "$*" in *-Cincremental*) set -- --cfg=quick "$@";; esac; exec rustc "$@""#,
    );
    contest.write(
        "judges.toml",
        "[marked]\nrustc = './mark'\nflags = []\nstack = 8\nsubmit = ['true']",
    );
    contest.settings("judge = 'marked'\nmemory-limit = 64\ntime-limit = 1");
    contest
}

fn edit(contest: &Contest, comment: &str) {
    contest.write(
        "solutions/a/solution.rs",
        format!("// {comment}\n{SOLUTION}"),
    );
}

#[test]
fn a_quick_build_gives_verdicts_but_is_never_handed_in() {
    let contest = with_marked_builds();
    // A wall clock that is stretched by load would count as slow.
    let cases = [
        ("-", "quick", "AC"),
        ("-", "other", "WA"),
        ("panic", "", "RE"),
    ];
    contest
        .judges("--time-limit 100", &cases)
        .says("panicked at library/src/lib.rs:13:20");
    contest
        .run("run --input solutions/a/samples/0.in")
        .exits(0)
        .prints("quick");
    contest.judges("--copy", &[("-", "quick", "WA")]);

    edit(&contest, "submitted");
    contest.run("submit").exits(1).prints("found `exact`");
    edit(&contest, "on request");
    contest.judges("--exact", &[("-", "exact", "AC")]);
    contest.write(
        "solutions/a/solution.rs",
        SOLUTION.replace("&action", "action"),
    );
    contest
        .run("test")
        .exits(1)
        .prints("CE")
        .says("solutions/a/solution.rs:3:")
        .says("library/src/lib.rs:11:");
}

#[test]
#[ignore = "slow"]
fn a_case_near_a_limit_is_repeated_with_the_exact_build() {
    let contest = with_marked_builds();
    for action in ["slow", "deep", "large"] {
        edit(&contest, action);
        contest
            .judges("", &[(action, "exact", "AC")])
            .says("came near a limit");
    }
}

#[test]
fn a_program_that_starts_a_thread_passes_only_with_the_exact_build() {
    let contest = with_marked_builds();
    let threaded = SOLUTION.replace("fn main()", "fn solve()")
        + "fn main() { std::thread::spawn(solve).join().unwrap(); }";
    contest.write("solutions/a/solution.rs", threaded);
    contest.judges("--time-limit 100", &[("-", "quick", "WA")]);
}

#[test]
#[ignore = "slow"]
fn damage_to_what_a_quick_build_keeps_costs_one_exact_build() {
    let contest = with_marked_builds();
    let cache = contest.path("cache");
    let test = |comment, build| {
        edit(&contest, comment);
        contest.sample("1", "-", build);
        run(contest
            .command("test --time-limit 100")
            .env("LADDER_CACHE_DIR", &cache))
        .exits(0);
    };
    test("first", "quick");
    let damage = ["-name", "*.o", "-exec", "cp", "/dev/null", "{}", ";"];
    run(Command::new("find").arg(&cache).args(damage)).exits(0);
    test("other", "exact");
    test("third", "quick");
}

#[test]
fn a_library_that_reads_its_own_line_gets_the_exact_build() {
    let contest = with_marked_builds();
    let library =
        "pub fn act(_: &str) -> bool { std::panic::Location::caller().line() > 0 && cfg!(quick) }";
    contest.write("library/src/lib.rs", library);
    contest.judges("--time-limit 100", &[("-", "false", "AC")]);
}

#[test]
fn regressions_are_the_solutions_that_used_to_pass() {
    let contest = Contest::hello();
    contest.write("judges.toml", "plain.flags = []");
    for (name, solution, answer) in [
        ("unsolved", HELLO, "other"),
        (
            "user",
            "fn main() { println!(\"{}\", library::WORD); }",
            "one",
        ),
    ] {
        contest.write(&format!("solutions/{name}/solution.rs"), solution);
        contest.write(&format!("solutions/{name}/samples/1.in"), "");
        contest.write(&format!("solutions/{name}/samples/1.out"), answer);
    }
    contest.write("library/src/lib.rs", "pub const WORD: &str = \"one\";");
    let test = |flags| contest.run(&format!("test --judge plain{flags}"));
    test(" --regressions").exits(2).says("known to have passed");
    test("").exits(1);
    let unharmed = test(" --regressions").exits(0);
    assert_eq!(
        unharmed.stdout,
        "No regressions among the 2 that passed before\n"
    );

    contest.write("library/src/lib.rs", "pub const WORD: &str = \"two\";");
    test("").exits(1).prints("2 of 3 problems failed");
    let broken = test(" --regressions")
        .exits(1)
        .prints("expected `one`, found `two`")
        .prints("before: user\n");
    assert_eq!(broken.stdout.lines().count(), 4, "{}", broken.stdout);
    contest.write("library/src/lib.rs", "");
    let broken = test(" --regressions --json").exits(1).says("WORD");
    assert_eq!(column(&broken, "problem"), ["user"]);
}
