//! A failing verdict does not wait for fitting, and `AC` does.

use crate::contest::Contest;

/// Fitting turns the feature off, so only the fitted text prints `fitted`.
fn too_large() -> Contest {
    let contest = Contest::with("fn main() { println!(\"{}\", library::text()); }");
    let library = format!(
        "pub fn text() -> &'static str {{
            #[cfg(feature = \"fast\")]
            if std::hint::black_box(\"{}\").len() > 1 {{ return \"draft\"; }}
            \"fitted\"
        }}",
        "-".repeat(3000)
    );
    contest.write("library/src/lib.rs", library);
    contest.write(
        "library/Cargo.toml",
        "[package]\nname = 'library'\nversion = '0.1.0'\nedition = '2024'\n\
         metadata.ladder.speed-ups = ['fast']\n[features]\ndefault = ['fast']\nfast = []\navx512 = []",
    );
    contest.write("judges.toml", "small.source-limit = 1500");
    contest.settings("judge = 'small'");
    contest
}

#[test]
fn failures_come_before_fitting_and_passes_from_the_fitted_text() {
    let contest = too_large();
    contest.sample("1", "", "draft");
    contest.sample("2", "", "neither");
    let mut command = contest.command("test");
    command.env("LADDER_CACHE_DIR", contest.path("cache"));
    let mut ladder = contest.start_command(command);
    assert_eq!(ladder.child.wait().unwrap().code(), Some(1));
    let log = ladder.log();
    let events = [
        "expected `neither`, found `draft`",
        "Fitted",
        "expected `draft`, found `fitted`",
        "2 of 2 cases failed",
    ];
    let places = events.map(|event| log.find(event).expect(&log));
    assert!(places.is_sorted() && !log.contains("AC"), "{log}");
    contest.run("bundle --check").exits(0);
}

#[test]
fn a_solution_without_cases_still_gets_its_fitted_bundle() {
    let contest = too_large();
    contest.run("test").exits(2).says("no samples");
    contest.run("bundle --check").exits(0);
}
