//! Every committed `main.rs` is up to date, compiles alone without warnings in both editions,
//! and is right on its samples and at its full bounds.

mod full_bounds;

use std::fs;
use std::path::{Path, PathBuf};
use support::{Compiled, THOROUGH, check_all, ladder, repository, run};

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

fn check(problem: &Path) {
    let name = problem.file_name().unwrap().to_str().unwrap();
    let source = fs::read_to_string(problem.join("main.rs"))
        .unwrap_or_else(|error| panic!("{name}/main.rs: {error}"));
    if THOROUGH {
        let older = Compiled::new(&source, "2021", &["--emit=metadata"]);
        assert_eq!(older.rustc.stderr, "", "{name}");
    }
    // Fast enough for the largest inputs, and much quicker to build than a judge's level.
    let program = Compiled::new(&source, "2024", &["-Copt-level=1"]);
    assert_eq!(program.rustc.stderr, "", "{name}");

    let inputs: Vec<_> = entries(problem.join("samples"))
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .collect();
    assert!(!inputs.is_empty(), "{name} has no samples");
    for input in inputs {
        let answer = fs::read_to_string(input.with_extension("out")).unwrap();
        let output = program.run(&fs::read(&input).unwrap()).exits(0).stdout;
        assert_eq!(output.trim_end(), answer.trim_end(), "{}", input.display());
    }
    if let Some(case) = full_bounds::case(name, full_bounds::modulus_of(name)) {
        let output = program.run(case.input.as_bytes()).exits(0).stdout;
        assert!(case.accepts(&output), "{name} is wrong at its full bounds");
    }
}

#[test]
fn bundles_are_right() {
    let problems: Vec<_> = entries(repository().join("solutions"))
        .filter(|folder| folder.join("solution.rs").exists())
        .collect();
    assert!(!problems.is_empty());
    check_all(&problems, |problem| check(problem));
}

#[test]
fn bundles_are_up_to_date() {
    run(ladder!("bundle", "--check").current_dir(repository()))
        .exits(0)
        .never_says("warning");
}
