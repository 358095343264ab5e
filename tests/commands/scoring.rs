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
