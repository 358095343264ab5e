//! `test --watch` sees each kind of edit.

use crate::contest::Contest;
use std::fs;

#[test]
fn solution_library_samples_and_settings_are_watched() {
    let contest = Contest::with("fn main() { broken");
    contest.sample("1", "", "one");
    contest.write("library/src/lib.rs", "pub const WORD: &str = \"one\";");
    let ladder = contest.start("test a --watch");
    ladder.wait_for("CE", 1);

    // As editors save: by renaming.
    let save = |relative, text: &str| {
        fs::rename(contest.write("draft", text), contest.path(relative)).unwrap()
    };
    save(
        "solutions/a/solution.rs",
        "fn main() { println!(\"{}\", library::WORD); }",
    );
    ladder.wait_for("AC", 1);
    save("library/src/lib.rs", "pub const WORD: &str = \"two\";");
    ladder.wait_for("expected `one`, found `two`", 1);
    save("solutions/a/samples/1.out", "TWO");
    ladder.wait_for("expected `TWO`, found `two`", 1);
    save("solutions/a/problem.toml", "ignore-case = true");
    ladder.wait_for("AC", 2);

    // Neither its own main.rs nor an editor's litter starts a run.
    ladder.wait_for("Watching", 5);
    contest.write("solutions/a/.solution.rs.swp", "");
    contest.write("solutions/a/log.txt", "");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(
        ladder.log().matches("Watching").count(),
        5,
        "{}",
        ladder.log()
    );
}
