//! Damaged sources are bundled or refused, and never crash the bundler.

use crate::package::{Package, fixtures};
use std::fs;
use std::time::Instant;
use support::THOROUGH;

const SEEDS: u64 = if THOROUGH { 250 } else { 80 };

/// `LADDER_FUZZ_SECONDS` makes it go on for that long.
#[test]
fn fuzzed_libraries_never_crash_the_bundler() {
    let mut cases: Vec<_> = fs::read_dir(fixtures().join("cases"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    cases.sort();
    let read = |case: &std::path::PathBuf| {
        Some([
            fs::read_to_string(case.join("lib/src/lib.rs")).ok()?,
            fs::read_to_string(case.join("src/main.rs")).ok()?,
        ])
    };
    let programs: Vec<[String; 2]> = cases.iter().filter_map(read).collect();
    let package = Package::with_library("");
    let seconds = std::env::var("LADDER_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let (start, mut outcomes) = (Instant::now(), [0; 2]);
    for seed in (0..).take_while(|&seed| seed < SEEDS || start.elapsed().as_secs() < seconds) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut files = random.choice(&programs).unwrap().clone();
        for _ in 0..random.usize(1..3) {
            let file = &mut files[usize::from(random.usize(..4) == 0)];
            *file = mutate(file, &mut random);
        }
        package.write("lib/src/lib.rs", &files[0]);
        package.write("src/main.rs", &files[1]);
        let flags = random
            .choice([&[][..], &["--minify"], &["--no-shake"]])
            .unwrap();
        let finished = package.bundle(flags);
        assert!(
            matches!(finished.code, Some(0 | 2)),
            "seed {seed}: {}\n{}",
            finished.stderr,
            files.concat()
        );
        outcomes[usize::from(finished.code == Some(0))] += 1;
    }
    assert!(
        outcomes.iter().all(|&count| count > SEEDS / 8),
        "{outcomes:?}"
    );
}

/// Drops a word or a sign, or copies another over it. Brackets stay, so that parsing gets far.
fn mutate(text: &str, random: &mut fastrand::Rng) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut pieces: Vec<&str> = text
        .split_inclusive(|c| !is_word(c))
        .flat_map(|run| {
            let (word, sign) = run.split_at(run.find(|c| !is_word(c)).unwrap_or(run.len()));
            [word, sign]
        })
        .collect();
    let movable: Vec<usize> = (0..pieces.len())
        .filter(|&at| !"()[]{}\"".contains(pieces[at].trim()))
        .collect();
    let (from, to) = (
        random.choice(&movable).unwrap(),
        random.choice(&movable).unwrap(),
    );
    pieces[*to] = if random.usize(..3) == 0 {
        ""
    } else {
        pieces[*from]
    };
    pieces.concat()
}
