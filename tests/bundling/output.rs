//! How a bundle reads, and what `--why` says.

use crate::package::Package;

const LIBRARY: &str = "// A notice.

//! Docs.
use std::{collections::{BTreeSet, VecDeque}, fmt::Write};

/// Dead.
pub fn first() {} // Goes with its item.

pub struct Queue(VecDeque<u8>); // Stays with its item.

// About the dead impl.
impl Queue {
    pub fn set(&self) -> BTreeSet<u8> {
        BTreeSet::new()
    }
}

mod empty {
    pub fn nothing() {}
}

impl Queue {
    pub fn dead() {}

    /// Docs.
    // A reason.
    #[must_use]
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn last() {}
}

pub fn value() -> usize {
    crate::Queue::new().0.len()
}
";

#[test]
fn the_solution_is_as_typed_and_the_library_has_no_holes() {
    let main = "//! Mine.\n\nfn main( ) {\n\n\n  print!(\"{}\", algo::value()) ; // odd\n}\n\nfn spare() {}\n// The end.";
    let package = Package::with_library(LIBRARY);
    package.write("src/main.rs", main);
    let expected = "

#[allow(unused_imports)]
use deps::algo;

#[allow(warnings)]
mod deps {
pub mod algo {
use std::collections::VecDeque;

pub struct Queue(VecDeque<u8>); // Stays with its item.

impl Queue {
    // A reason.
    pub fn new() -> Self {
        Self(VecDeque::new())
    }
}

pub fn value() -> usize {
    self::Queue::new().0.len()
}
}
}
";
    let text = package.bundle(&[]).exits(0).stdout;
    assert_eq!(text.split_once('\n').unwrap().1, [main, expected].concat());
}

#[test]
fn a_program_without_dependencies_is_only_marked() {
    let main = "fn main() {\n    println!(\"{}\", 1);\n}\n";
    let text = Package::binary(main, "").bundle(&[]).exits(0).stdout;
    assert_eq!(text.split_once('\n').unwrap().1, main);
}

#[test]
fn why_follows_the_chain_to_the_solution() {
    let package = Package::with_library(LIBRARY);
    let output = package.path("bundle.rs");
    let why = |item| package.bundle(&["--why", item, "--output", output.to_str().unwrap()]);
    let kept = why("Queue::new")
        .exits(0)
        .prints("`algo::Queue::new`")
        .prints("lib.rs:28");
    kept.prints("`algo::value`")
        .prints("main.rs:1")
        .prints("part of the solution");
    why("dead").exits(0).prints("left out");
    why("nowhere").exits(2).says("no item is named `nowhere`");
}

#[test]
fn a_marked_type_keeps_its_methods() {
    let package =
        Package::with_library(&LIBRARY.replace("pub struct", "// ladder:keep\npub struct"));
    package
        .bundle(&[])
        .exits(0)
        .prints("fn dead")
        .prints("BTreeSet");
}

#[test]
fn a_list_that_an_edit_shortens_in_a_macros_output_is_read_again() {
    let main = "macro_rules! table { ($($x:literal),*) => { const STEPS: &[u32] = &[$($x),*]; } }
        table!(1, 2, 3, 4, 5, 9);
        fn main() { print!(\"{STEPS:?}\"); }";
    let package = Package::binary(main, "");
    assert_eq!(package.output(), "[1, 2, 3, 4, 5, 9]");
    package.edit("src/main.rs", "3, 4, 5, ", "");
    assert_eq!(package.output(), "[1, 2, 9]");
}
