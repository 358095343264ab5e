//! Seeded programs that hand their own types to std. A tight bundle must run on another rustc,
//! whose std calls other methods. `cargo xtask old-compiler` names that rustc in `OLD_RUSTC`.

use crate::package::Package;
use std::process::Command;
use support::{Scratch, check_all, run};

/// Every method goes through a helper that nothing else calls.
const LIBRARY: &str = "
use std::{cmp::Ordering, fmt, hash::{Hash, Hasher}, ops::Mul};
pub fn compare(a: f64, b: f64) -> Ordering { a.partial_cmp(&b).unwrap() }
fn bits(a: f64) -> u64 { a.to_bits() }
fn halved(a: u32) -> Option<u32> { (a > 0).then_some(a / 2) }

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Total(pub f64);
impl Eq for Total {}
impl Ord for Total { fn cmp(&self, other: &Self) -> Ordering { compare(self.0, other.0) } }
impl Hash for Total { fn hash<H: Hasher>(&self, state: &mut H) { bits(self.0).hash(state) } }
impl fmt::Debug for Total { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, \"{:.1}\", self.0) } }
impl Mul for Total { type Output = Self; fn mul(self, other: Self) -> Self { Self(self.0 * other.0) } }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd)]
pub struct Squared<T>(pub T);
impl<T: Copy + Ord + Mul<Output = T>> Ord for Squared<T> {
    fn cmp(&self, other: &Self) -> Ordering { (self.0 * self.0).cmp(&(other.0 * other.0)) }
}

pub trait Key { fn key(&self) -> i64; }
impl Key for Total { fn key(&self) -> i64 { self.0 as i64 } }
impl Key for u32 { fn key(&self) -> i64 { i64::from(*self) } }
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd)]
pub struct ByKey<T>(pub T);
impl<T: Key + Eq + PartialOrd> Ord for ByKey<T> {
    fn cmp(&self, other: &Self) -> Ordering { self.0.key().cmp(&other.0.key()) }
}

#[derive(Clone)]
pub struct Halves(pub u32);
impl Iterator for Halves {
    type Item = u32;
    fn next(&mut self) -> Option<u32> { self.0 = halved(self.0)?; Some(self.0) }
    fn size_hint(&self) -> (usize, Option<usize>) { (self.left(), Some(self.left())) }
    fn fold<B, F: FnMut(B, u32) -> B>(self, start: B, f: F) -> B { (1..=self.left()).map(|n| self.0 >> n).fold(start, f) }
}
impl ExactSizeIterator for Halves {}
impl Halves { fn left(&self) -> usize { (32 - self.0.leading_zeros()) as usize } }
impl std::ops::Neg for Halves { type Output = &'static str; fn neg(self) -> &'static str { \"never used\" } }
";

const OWN_TYPE: &str = "
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Distance(f64);
impl Eq for Distance {}
impl Ord for Distance { fn cmp(&self, other: &Self) -> std::cmp::Ordering { order(self, other) } }
impl std::hash::Hash for Distance { fn hash<H: std::hash::Hasher>(&self, state: &mut H) { state.write_i64(self.0 as i64) } }
fn order(a: &Distance, b: &Distance) -> std::cmp::Ordering { algo::compare(a.0, b.0) }
";

/// Each makes a value of `n`.
const VALUES: [&str; 5] = [
    "Total(n as f64)",
    "Distance(n as f64)",
    "Squared(Total(n as f64))",
    "ByKey(Total(n as f64))",
    "(n % 2, Reverse(ByKey(n)))",
];

/// Each shows something of the vector `v`.
const USES: [&str; 12] = [
    "std::cmp::min(v[0], v[1])",
    "v[0].max(v[2])",
    "v[1].clamp(v[0].min(v[2]), v[0].max(v[2]))",
    "v.iter().min()",
    "{ let mut v = v.clone(); v.sort(); v }",
    "{ let mut v = v.clone(); v.sort_unstable(); v.dedup(); v.binary_search(&v[1]) }",
    "BinaryHeap::from(v.clone()).into_sorted_vec()",
    "BTreeSet::from_iter(v.clone()).first()",
    "HashSet::<_>::from_iter(v.clone()).len()",
    "(v.iter().copied().zip(Halves(40)).last(), Halves(9).sum::<u32>())",
    "(Vec::from_iter(Halves(v.len() as u32)), Halves(70).skip(1).step_by(2).max())",
    "format!(\"{:>6?}\", &v[..2] < &v[1..])",
];

fn program(seed: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    // With `min` alone, today's std never calls `cmp`.
    let uses = match seed < VALUES.len() {
        true => vec![USES[0]],
        false => random.choose_multiple(USES, 2),
    };
    let shown: String = uses
        .iter()
        .map(|it| format!("println!(\"{{:?}}\", {it});"))
        .collect();
    format!(
        "use algo::*;\nuse std::{{cmp::Reverse, collections::*}};\n{OWN_TYPE}
        fn main() {{ let _ = Halves(0); let v = Vec::from([3u32, 1, 4, 1, 5].map(|n| {})); {shown} }}",
        VALUES[seed % VALUES.len()]
    )
}

fn output(bundle: &str) -> String {
    let folder = Scratch::default();
    folder.write("main.rs", bundle);
    let mut rustc = Command::new(std::env::var_os("OLD_RUSTC").unwrap_or("rustc".into()));
    run(rustc
        .args(["--edition=2021", "main.rs"])
        .current_dir(folder.root()))
    .exits(0);
    run(&mut Command::new(folder.path("main"))).exits(0).stdout
}

fn bundle(main: &str, flag: &str) -> String {
    let package = Package::with_library(LIBRARY);
    package.write("src/main.rs", main);
    package.bundle(&["--judge", "cses", flag]).exits(0).stdout
}

#[test]
#[ignore = "needs an old rustc to tell much"]
fn tight_bundles_do_what_whole_ones_do() {
    check_all(&Vec::from_iter(0..20), |&seed| {
        let main = program(seed);
        let tight = bundle(&main, "--tight");
        assert!(!tight.contains("never used"), "{tight}");
        assert_eq!(
            output(&tight),
            output(&bundle(&main, "--no-shake")),
            "{main}"
        );
    });
}

/// What 1.75's `min` does is spelled out, so that any rustc shows it.
#[test]
fn a_comparison_that_only_another_std_calls_keeps_all_that_it_uses() {
    check_all(&[1, 2, 3], |&seed| {
        let tight = bundle(&program(seed), "--tight");
        let by_cmp = tight.replace("min(v[0], v[1])", "min_by(v[0], v[1], Ord::cmp)");
        assert!(
            by_cmp != tight && output(&by_cmp).contains("1.0"),
            "{tight}"
        );
    });
}
