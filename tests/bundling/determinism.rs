//! The cache only saves time: after any edits, a bundle is the one that an empty cache gives.

use crate::package::{Package, manifest};
use support::{Scratch, run};

const LIBRARY: &str = "
pub trait Weight { const INF: u64; fn cost(&self) -> u64; }
pub struct Walk;
pub struct Ride;
impl Weight for Walk { const INF: u64 = u64::MAX; fn cost(&self) -> u64 { STEPS.iter().sum() } }
impl Weight for Ride { const INF: u64 = 7; fn cost(&self) -> u64 { <0> } }
impl Walk { pub const INF: u64 = 1 << 60; }
macro_rules! table { ($($x:literal),*) => { const STEPS: &[u64] = &[$($x),*]; } }
table!(<1>);
const TRACE: bool = <2>;
fn trace() { println!(\"<PADDING>\") }
pub fn priced<T: Weight>(_: T) -> u64 { if TRACE { trace() } 7 }
pub fn any<T>(_: T) -> u64 {
    #[cfg(feature = \"fast\")]
    std::hint::black_box(\"<PADDING>\");
    <3>
}";

const SOLUTION: &str = "
use algo::*;
macro_rules! list { ($($x:expr),*) => { fn list() -> u64 { [$($x),*].iter().sum() } } }
list!(<4>);
fn main() {
    println!(\"{}\", <5> + <6> + priced(Ride) + list());
}";

/// What may stand in each numbered place.
const CHOICES: [&[&str]; 7] = [
    &["2", "3", "Walk.cost()"],
    &["1, 2, 3, 4, 5", "1, 9", "4"],
    &["false", "true"],
    &["7", "if let Some(it) = vec![4].first() { *it } else { 0 }"],
    &["1, 2, 3", "1", "1, Ride.cost()"],
    &["priced(Walk)", "any(Walk)", "Ride.cost()", "Walk.cost()"],
    &["<Walk as Weight>::INF / 2", "Walk::INF", "0"],
];

const FORMS: [&[&str]; 4] = [
    &[],
    &["--edition", "2024"],
    &["--tight"],
    &["--judge", "small"],
];

fn check(seed: u64, edits: usize) {
    let package = Package::with_library("").with_own_cache();
    let features =
        "metadata.ladder.speed-ups = ['fast']\n[features]\ndefault = ['fast']\nfast = []";
    package.write("lib/Cargo.toml", manifest("algo", "2021", features));
    package.write(
        "judges.toml",
        "[small]\nedition = 2024\nsource-limit = 4400",
    );
    let mut random = fastrand::Rng::with_seed(seed);
    let mut chosen = CHOICES.map(|all| all[0]);
    for edit in 0..edits {
        let place = random.usize(..CHOICES.len());
        chosen[place] = random.choice(CHOICES[place]).unwrap();
        for (file, text) in [("lib/src/lib.rs", LIBRARY), ("src/main.rs", SOLUTION)] {
            let fill = |text: String, (place, choice)| text.replace(&format!("<{place}>"), choice);
            let text = text.replace("<PADDING>", &"-".repeat(2500));
            package.write(file, chosen.into_iter().enumerate().fold(text, fill));
        }
        // Each form is made after each edit, so that the next one meets a full cache.
        let warm = FORMS.map(|form| package.bundle(form).exits(0).stdout);
        let empty = Scratch::default();
        let form = edit % FORMS.len();
        let cold = run(package
            .command(FORMS[form])
            .env("LADDER_CACHE_DIR", empty.root()));
        assert_eq!(warm[form], cold.exits(0).stdout, "seed {seed}, edit {edit}");
    }
}

#[test]
fn a_few_edits_give_the_bundles_of_an_empty_cache() {
    check(0, 4);
}

#[test]
#[ignore = "slow"]
fn runs_of_edits_give_the_bundles_of_an_empty_cache() {
    (1..4).for_each(|seed| check(seed, 12));
}
