//! Every committed `main.rs` is up to date, compiles alone without warnings, and passes its samples.

use std::fs;
use std::path::PathBuf;
use support::{Compiled, ladder, repository, run};

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

fn all_pass_under(edition: &str) {
    let problems: Vec<_> = entries(repository().join("solutions"))
        .filter(|folder| folder.join("solution.rs").exists())
        .collect();
    assert!(!problems.is_empty());
    for problem in problems {
        let name = problem.display();
        let source = fs::read_to_string(problem.join("main.rs"))
            .unwrap_or_else(|error| panic!("{name}/main.rs: {error}"));
        let program = Compiled::new(&source, edition, &["-O"]);
        assert_eq!(program.rustc.stderr, "", "{name}");
        let inputs: Vec<_> = entries(problem.join("samples"))
            .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
            .collect();
        assert!(!inputs.is_empty(), "{name} has no samples");
        for input in inputs {
            let answer = ["ans", "out"]
                .iter()
                .find_map(|extension| fs::read_to_string(input.with_extension(extension)).ok());
            let output = program.run(&fs::read(&input).unwrap()).exits(0).stdout;
            assert_eq!(
                output.trim_end(),
                answer.unwrap().trim_end(),
                "{}",
                input.display()
            );
        }
    }
}

#[test]
fn bundles_pass_their_samples_under_2021() {
    all_pass_under("2021");
}

#[test]
fn bundles_pass_their_samples_under_2024() {
    all_pass_under("2024");
}

#[test]
fn bundles_are_up_to_date() {
    run(ladder!("bundle", "--check").current_dir(repository())).exits(0);
}
