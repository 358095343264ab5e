//! `build`, `snippet` and `coverage`.

use crate::contest::{Contest, column};
use std::process::Command;
use support::{Compiled, run};

const LIBRARY: &str = "
pub mod shapes {
    mod square {
        pub struct Square(pub u32);
        impl Square {
            pub fn area(&self) -> u32 { crate::product(self.0, self.0) }
            pub fn sides(&self) -> u32 { 4 }
        }
        impl std::str::FromStr for Square {
            type Err = ();
            fn from_str(text: &str) -> Result<Self, ()> { Ok(Self(text.len() as u32)) }
        }
    }
    pub use square::*;
    pub struct Line;
    impl Line { pub fn area(&self) -> u32 { 0 } }
}
fn product(a: u32, b: u32) -> u32 { a * b }
pub const fn three() -> u32 { 3 }
pub fn unused() {}
pub trait Named { fn name(&self) -> &str { \"nameless\" } }
#[macro_export]
macro_rules! twice { ($it:expr) => { $crate::three() - 1 + $it } }
";

const AREA: &str = "use library::shapes::*;
const SIDE: u32 = library::three();
fn main() { let _ = Line; println!(\"{}\", Square(SIDE).area()); }";

fn contest() -> Contest {
    let contest = Contest::with(AREA);
    contest.write("library/src/lib.rs", LIBRARY);
    contest.sample("1", "", "9");
    contest
}

#[test]
fn build_writes_an_executable_with_debug_information() {
    let contest = contest();
    for (line, file) in [
        ("build a -o a.bin", "a.bin"),
        ("solutions/a/solution.rs -o b.bin", "b.bin"),
        ("build -o a.bin", "a.bin"),
    ] {
        contest.run(line).exits(0);
        run(&mut Command::new(contest.path(file)))
            .exits(0)
            .prints("9");
        let bytes = std::fs::read(contest.path(file)).unwrap();
        let has = |word: &str| bytes.windows(word.len()).any(|it| it == word.as_bytes());
        assert!(has("solutions/a") && (has(".debug_info") || !cfg!(target_os = "linux")));
    }
}

#[test]
fn build_replaces_nothing_but_an_executable_and_only_with_a_new_one() {
    let contest = contest();
    contest
        .run("build a -o solutions/a/solution.rs")
        .exits(2)
        .says("is not an executable");
    assert_eq!(contest.read("solutions/a/solution.rs"), AREA);
    contest
        .run("build a -o solutions")
        .exits(2)
        .says("is not an executable");
    contest
        .run("build a -o absent/a.bin")
        .exits(2)
        .says("absent/a.bin");
    contest.write("solutions/a/solution.rs", "fn main() {\n    absent()\n}");
    contest
        .run("build a -o a.bin")
        .exits(1)
        .says("solution.rs:2");
    assert!(!contest.path("a.bin").exists());
}

#[test]
fn a_snippet_below_a_program_makes_the_same_paths_work() {
    let contest = contest();
    for (paths, expression, expected) in [
        (
            "library::shapes::Square",
            "\"abc\".parse::<library::shapes::Square>().unwrap().area()",
            "9",
        ),
        (
            "library::shapes::Square::area library::three",
            "library::shapes::Square(library::three()).sides()",
            "4",
        ),
        (
            "library::shapes",
            "library::shapes::Line.area() + library::shapes::Square(2).area()",
            "4",
        ),
        ("library::twice!", "library::twice!(5)", "7"),
    ] {
        let snippet = contest.run(&format!("snippet {paths}")).exits(0).stdout;
        assert!(
            !snippet.contains("fn unused") && !snippet.contains("Generated"),
            "{snippet}"
        );
        let program = format!(
            "pub mod deps {{}}\nfn main() {{ print!(\"{{}}\", {expression}); }}\n{snippet}"
        );
        let compiled = Compiled::new(&program, "2021", &[]);
        assert_eq!(compiled.run(b"").stdout, expected);
        assert_eq!(compiled.rustc.stderr, "");
    }
}

#[test]
#[ignore = "slow"]
fn snippets_of_the_real_library_work() {
    let paths = "library::number_theory::factorize library::io library::modint::ModInt";
    let snippet = Contest::empty()
        .run(&format!("snippet {paths}"))
        .exits(0)
        .stdout;
    let program = "fn main() {
        let mut io = library::io::Io::new();
        let (n, x): (u64, library::modint::ModInt<7>) = io.read();
        io.print((library::number_theory::factorize(n).len(), x.pow(3)));
    }\n";
    for edition in ["2021", "2024"] {
        Compiled::new(&(program.to_owned() + &snippet), edition, &[])
            .run(b"35 3")
            .prints("2 6");
    }
}

#[test]
fn a_path_that_means_nothing_is_explained() {
    let contest = contest();
    contest
        .run("snippet Square")
        .exits(2)
        .says("starts with a crate")
        .says("library");
    contest
        .run("snippet library::Square")
        .exits(2)
        .says("there is `library::shapes::Square`");
    contest
        .run("snippet library::product")
        .exits(2)
        .says("no public `product`");
    contest
        .run("snippet library::shapes::Square::absent")
        .exits(2)
        .says("no public `absent`");
    contest
        .run("bundle library/src/lib.rs")
        .exits(2)
        .says("cargo ladder snippet library::");
}

#[test]
fn coverage_lists_the_public_functions_that_no_passing_problem_reaches() {
    let contest = contest();
    let unreached = || column(&contest.run("coverage --json").exits(0), "item");
    assert_eq!(unreached().len(), 6);
    contest.write(
        "solutions/b/solution.rs",
        "fn main() { library::unused(); }",
    );
    contest.write("solutions/b/samples/1.in", "");
    contest.write("solutions/b/samples/1.out", "wrong");
    contest.run("test").exits(1);
    let expected = [
        "Named::name",
        "shapes::Line::area",
        "shapes::Square::sides",
        "unused",
    ];
    assert_eq!(unreached(), expected.map(|it| format!("library::{it}")));
    contest
        .run("coverage")
        .exits(0)
        .prints("library::unused library/src/lib.rs:")
        .says("2 of 6");
    Contest::bare().run("coverage").exits(2).says("Cargo.toml");
}

#[test]
fn compile_errors_show_the_paths_that_users_type() {
    let contest = contest();
    let source = "struct Square;\nfn main() { let _: Square = library::shapes::Square(1); Line; }";
    contest.write("solutions/a/solution.rs", source);
    contest
        .run("test")
        .exits(1)
        .says("found `library::shapes::Square`")
        .says("use library::shapes::Line;")
        .never_says("deps::");
}
