//! Passes and best scores are the user's data: they stay with the problem.

use crate::contest::{ACTOR, Contest, HELLO, eventually};
use std::fs;
use support::{Finished, run};

const RESULTS: &str = "solutions/a/ladder-results.json";

/// The score is the output plus `$BONUS`. It waits while there is a file `hold-OUTPUT`.
const SCORER: &str = r#"read output < $2
while [ -f hold-$output ]; do : > at-$output; sleep 0.02; done
echo "Score = $((output + ${BONUS:-0}))""#;

fn heuristic() -> Contest {
    let contest = Contest::with(ACTOR);
    contest.write("solutions/a/score.sh", SCORER);
    contest.settings("scoring = 'highest'\nchecker = 'sh score.sh'\ntime-limit = 100");
    contest.write("solutions/a/tools/in/0000.txt", "say 10");
    contest.write("solutions/a/tools/in/0001.txt", "say 20");
    contest
}

fn with_bonus(contest: &Contest, bonus: &str, line: &str) -> Finished {
    run(contest.command(line).env("BONUS", bonus)).exits(0)
}

#[test]
fn a_pass_survives_an_empty_cache_and_a_rename() {
    let contest = Contest::hello();
    let in_own_cache = |line| {
        run(contest
            .command(line)
            .env("LADDER_CACHE_DIR", contest.path("cache")))
    };
    in_own_cache("test").exits(0);
    fs::remove_dir_all(contest.path("cache")).unwrap();
    fs::rename(contest.path("solutions/a"), contest.path("solutions/b")).unwrap();
    contest.write("solutions/b/samples/1.out", "goodbye");
    in_own_cache("test --regressions")
        .exits(1)
        .prints("before: b\n");
}

#[test]
fn a_repeated_run_writes_nothing() {
    let contest = heuristic();
    let times = || {
        let files = [RESULTS, "solutions/a/outputs/0000.txt"];
        files.map(|file| contest.path(file).metadata().unwrap().modified().unwrap())
    };
    with_bonus(&contest, "5", "test");
    let before = times();
    with_bonus(&contest, "5", "test");
    with_bonus(&contest, "0", "test");
    assert_eq!(times(), before);
}

#[test]
fn only_a_run_of_all_the_own_cases_is_a_pass() {
    let contest = Contest::hello();
    for flags in ["--case 1", "--samples solutions/a/samples", "--local"] {
        contest.run(&format!("test {flags}")).exits(0);
    }
    assert!(!contest.path(RESULTS).exists());
}

#[test]
fn lone_files_share_one_file_and_may_be_renamed() {
    let folder = Contest::bare();
    for (name, answer) in [("a", "hello"), ("b", "other")] {
        folder.write(&format!("{name}.rs"), HELLO);
        folder.write(&format!("{name}.in"), "");
        folder.write(&format!("{name}.ans"), answer);
    }
    let before = folder.files("").len();
    folder.run("test a b").exits(1);
    assert_eq!(folder.files("").len(), before + 1);
    for extension in ["rs", "in", "ans"] {
        let [old, new] = ["a", "c"].map(|name| folder.path(&format!("{name}.{extension}")));
        fs::rename(old, new).unwrap();
    }
    folder
        .run("test b c --regressions")
        .exits(0)
        .prints("among the 1 that");
}

#[test]
fn a_damaged_file_is_kept_and_hides_no_regression() {
    let contest = Contest::hello();
    contest.write(RESULTS, "<<<<<<< HEAD");
    contest
        .run("test")
        .exits(0)
        .says("ladder-results.json is damaged");
    contest.sample("1", "", "goodbye");
    contest.run("test --regressions").exits(1);
    assert_eq!(contest.read(RESULTS), "<<<<<<< HEAD");

    // As a later release may write it, and a Windows editor save it.
    contest.write(
        RESULTS,
        "\u{feff}{\"solution.rs\": {\"has-passed\": true,\r\n\"medal\": 1}}",
    );
    contest
        .run("test --regressions")
        .exits(1)
        .never_says("damaged");
    assert!(contest.read(RESULTS).contains("\"medal\": 1"));
}

#[test]
fn best_scores_move_with_their_folder() {
    let contest = heuristic();
    with_bonus(&contest, "5", "test");
    fs::rename(contest.path("solutions/a"), contest.path("solutions/b")).unwrap();
    with_bonus(&contest, "0", "test")
        .prints("score 10 (-5, the best is 15)")
        .prints("Total score 30 (-10, the best is 40)")
        .prints("Mean relative score 73.33%");
}

#[test]
fn a_best_score_survives_a_kill_and_a_run_that_overlaps() {
    let contest = heuristic();
    contest.write("solutions/a/hold-20", "");
    let start = |bonus| {
        let mut command = contest.command("test");
        command.env("BONUS", bonus);
        contest.start_command(command)
    };
    start("5").wait_for("score 15", 1);
    with_bonus(&contest, "0", "test --case 0000").prints("the best is 15");

    let _ = fs::remove_file(contest.path("solutions/a/at-20"));
    let long = start("6");
    long.wait_for("score 16", 1);
    assert!(eventually(|| contest.path("solutions/a/at-20").exists()));
    with_bonus(&contest, "50", "test --case 0000");
    fs::remove_file(contest.path("solutions/a/hold-20")).unwrap();
    long.wait_for("Total score 42", 1);
    with_bonus(&contest, "0", "test")
        .prints("the best is 60")
        .prints("the best is 26");
}

#[test]
fn the_best_scores_of_the_last_release_count_even_after_a_rename() {
    let contest = heuristic();
    with_bonus(&contest, "5", "test");
    let results: serde_json::Value = serde_json::from_str(&contest.read(RESULTS)).unwrap();
    // That release stored the same table under the problem's name.
    let old = serde_json::json!({ "old-name": results["solution.rs"]["best-scores"] }).to_string();
    fs::remove_file(contest.path(RESULTS)).unwrap();
    let file = contest.write("solutions/a/best-scores.json", &old);
    with_bonus(&contest, "0", "test --case 0000").prints("the best is 15");
    assert_eq!(contest.read("solutions/a/best-scores.json"), old);
    fs::remove_file(file).unwrap();
    with_bonus(&contest, "0", "test")
        .prints("the best is 25")
        .prints("the best is 40");
}

#[test]
#[ignore = "slow"]
fn the_best_scores_in_a_released_workspace_open_whole() {
    let finished = Contest::released(2).run("test scored").exits(0);
    assert_eq!(
        finished.stdout.matches("equal to the best").count(),
        3,
        "{finished:?}"
    );
}
