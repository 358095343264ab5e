//! Heuristic contests: a folder of seeds, a scorer, and the best scores so far.

use crate::contest::{ACTOR, Contest, column};

/// Like AtCoder's: it takes exactly two files, and gives 0 to an invalid output.
const SCORER: &str = r#"[ $# = 2 ] || { echo usage; exit; }
score=$(( $(cat $2) + $(cat bonus) ))
[ $score -ge 0 ] || { echo "out of range"; score=0; }
echo "Score = $score""#;

fn with_seeds(scoring: &str) -> Contest {
    let contest = Contest::with(ACTOR);
    contest.write("solutions/a/score.sh", SCORER);
    contest.write("solutions/a/bonus", "0");
    contest.settings(format!("scoring = '{scoring}'\nchecker = 'sh score.sh'"));
    contest.write("solutions/a/tools/in/0000.txt", "say 10");
    contest.write("solutions/a/tools/in/0001.txt", "say 9007199254740993");
    contest.write("solutions/a/tools/out/0000.txt", "an old output");
    contest
}

#[test]
fn scores_are_shown_against_the_best_so_far() {
    let contest = with_seeds("highest");
    let first = contest.run("test --json").exits(0);
    assert_eq!(column(&first, "case"), ["0000", "0001"]);
    assert_eq!(column(&first, "score"), ["10", "9007199254740993"]);
    let test = |bonus, line| {
        contest.write("solutions/a/bonus", bonus);
        contest.run(line).exits(0)
    };
    test("2", "test")
        .prints("score 12 (+2, a new best)")
        .prints("Total score 9007199254741007 (+4, a new best)");
    test("1", "test")
        .prints("score 11 (-1, the best is 12)")
        .prints("(-2, the best is 9007199254741007)");
    // A total is compared only with one of the same cases.
    test("2", "test --case 0000")
        .prints("equal to the best")
        .prints("Total score 12\n");
    contest.write("solutions/a/tools/in/0000.txt", "say 1");
    test("0", "test").prints("score 1\n");
}

#[test]
fn a_failure_is_never_the_lowest_score() {
    let contest = with_seeds("lowest");
    contest.run("test").exits(0);
    contest.write("solutions/a/bonus", "-11");
    contest
        .run("test")
        .exits(1)
        .prints("WA   0000")
        .prints("out of range")
        .prints("(-11, a new best)")
        .prints("from only 1 of 2 cases");
    contest.write("solutions/a/bonus", "1");
    contest.write("solutions/a/tools/in/0001.txt", "panic");
    contest
        .run("test")
        .exits(1)
        .prints("score 11 (+1, the best is 10)")
        .prints("Total score 11 from only 1");
}

#[test]
fn any_checker_may_give_the_score() {
    let contest = with_seeds("highest");
    contest.write(
        "solutions/a/score.sh",
        "[ $# = 3 ] || exit 3; echo ok Score = 0.$(cat $2) >&2",
    );
    contest.write("seeds/a.txt", "say 1");
    contest.write("seeds/b.txt", "say 2");
    contest
        .run("test --samples seeds")
        .exits(0)
        .prints("Total score 0.3\n");

    contest.write("solutions/a/score.sh", "echo Score = many");
    contest
        .run("test")
        .exits(1)
        .prints("FAIL")
        .prints("no `Score = N` line");
    contest.write("solutions/a/best-scores.json", "{ damaged");
    contest
        .run("test")
        .exits(2)
        .says("best-scores.json is damaged");
    assert_eq!(contest.read("solutions/a/best-scores.json"), "{ damaged");
    contest.settings("scoring = 'highest'");
    contest
        .run("test")
        .exits(2)
        .says("`scoring` needs a checker");
}

#[test]
fn an_invalid_output_is_not_submitted() {
    let contest = with_seeds("highest");
    contest.write("judges.toml", "mock.submit = ['touch', 'handed-in']");
    contest.write("solutions/a/bonus", "-11");
    contest
        .run("submit a --judge mock")
        .exits(1)
        .prints("out of range");
    assert!(!contest.path("handed-in").exists());
    // A plain 0 is a score like any other.
    contest.write("solutions/a/bonus", "-10");
    contest
        .run("submit a --judge mock")
        .exits(0)
        .prints("score 0");
    assert!(contest.path("handed-in").exists());
}

#[test]
fn the_relative_score_counts_each_case_alike() {
    let contest = with_seeds("lowest");
    contest.write("solutions/a/tools/in/0001.txt", "say 990");
    contest.run("test").prints("relative score 100.00%");
    contest.write("solutions/a/bonus", "10");
    contest.run("test").prints("relative score 74.50%");
    contest.write("solutions/a/bonus", "-11");
    contest.run("test").prints("relative score 50.00%");
}

fn with_tester(settings: &str) -> Contest {
    let contest = Contest::with(ACTOR);
    contest.write("solutions/a/tester.rs", include_str!("programs/tester.rs"));
    contest.settings(format!(
        "tester = 'tester.rs'\ninteractive = true\n{settings}"
    ));
    contest
}

#[test]
fn an_interactive_contest_is_played_through_its_tester() {
    let contest = with_tester("scoring = 'highest'\ntime-limit = 0.3\nmemory-limit = 64");
    let seeds = [
        ("guess\n25 7 correct", "AC", "50\n25\n"),
        ("say rubbish\n1 7 correct", "WA", "rubbish\n"),
        // The tester kills what it started, and the solution then panics at the end of its input.
        ("guess\n1 2 correct", "WA", "50\n25\n"),
        ("panic\n1 7 correct", "RE", "\n"),
        // It crashes after the tester has given a score and gone.
        ("guess\n50 7 unexpected", "RE", "50\n"),
        ("spin\n1 7 correct", "TLE", "\n"),
        ("touch 100\n100 7 correct", "MLE", ""),
        ("guess\nnonsense", "FAIL", ""),
    ];
    for (seed, (input, ..)) in seeds.iter().enumerate() {
        contest.write(&format!("solutions/a/tools/in/000{seed}.txt"), input);
    }
    let finished = contest.run("test --json").exits(1);
    assert_eq!(
        column(&finished, "verdict"),
        seeds.map(|seed| seed.1),
        "{finished:?}"
    );
    assert_eq!(column(&finished, "score")[0], "6");
    assert!(column(&finished, "time_ms")[5].parse::<u32>().unwrap() >= 300);
    finished
        .says("that is no number")
        .says("too many guesses")
        .says("panicked at solutions/a/solution.rs:")
        .says("Total score 6 from only 1 of 8 cases");
    for (seed, (.., output)) in seeds[..6].iter().enumerate() {
        assert_eq!(
            contest.read(&format!("solutions/a/outputs/000{seed}.txt")),
            *output
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_tester_without_scoring_accepts_no_invalid_or_wrong_output() {
    let contest = with_tester("");
    contest.judges(
        "",
        &[
            ("guess\n25 7 correct", "", "AC"),
            ("say x\n1 7 correct", "", "WA"),
        ],
    );
    // The solution's own stderr is not the tester's.
    contest.settings("tester = 'env'");
    contest.judges(
        "",
        &[
            ("say 1", "1", "AC"),
            ("say 2", "1", "WA"),
            ("shout Score = 1", "1", "WA"),
            ("panic", "", "RE"),
        ],
    );
    contest.settings("tester = 'true'");
    contest
        .judges("", &[("say 1", "1", "FAIL")])
        .says("did not run the solution");
    contest.settings("tester = './absent'");
    contest.run("test").exits(2).says("cannot run `./absent`");
    contest.settings("tester = 'env'\ninteractor = 'cat'");
    contest.run("test").exits(2).says("both set");
}

#[test]
fn an_output_is_kept_after_a_crash_and_new_seeds_are_watched() {
    let contest = with_seeds("highest");
    contest.write(
        "solutions/a/solution.rs",
        "fn main() { println!(\"7\"); std::process::abort() }",
    );
    let ladder = contest.start("test a --watch");
    ladder.wait_for("Watching", 1);
    assert_eq!(contest.read("solutions/a/outputs/0000.txt"), "7\n");
    contest.write("solutions/a/tools/in/0002.txt", "");
    ladder.wait_for("RE   0002", 1);
}
