//! `debug!` as Cargo builds it, and as it stands in a bundle.

use library::local::{debug, IS_LOCAL};
use std::{fs, path::Path, process::Command};

#[test]
fn under_cargo_the_arguments_are_evaluated_and_only_borrowed() {
    let (mut calls, words) = (0, vec![String::new()]);
    debug!(words, words[..], calls += 1,);
    debug!();
    assert_eq!((calls, words.len(), IS_LOCAL), (1, 1, true));
}

#[test]
fn inside_another_program_it_prints_only_when_asked_to() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("local");
    fs::create_dir_all(&folder).unwrap();
    let module = include_str!("../../src/local.rs");
    let main = r#"fn main() {
        let (mut calls, a) = (0, [1, 2]);
        local::debug!("here", a[1..], { calls += 1; calls });
        print!("{calls}");
    }"#;
    let source = format!("use deps::local; mod deps {{ pub mod local {{ {module} }} }} {main}");
    fs::write(folder.join("main.rs"), source).unwrap();
    let run = |flags: &[&str]| {
        let mut rustc = Command::new("rustc");
        rustc
            .args(["--edition=2021", "-Awarnings", "main.rs"])
            .args(flags);
        assert!(rustc.current_dir(&folder).status().unwrap().success());
        let output = Command::new(folder.join("main")).output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    assert_eq!(run(&[]), ["0", ""]);
    let shown = "\"here\", a[1..] = [2], { calls += 1; calls } = 1\n";
    assert_eq!(run(&["--cfg=ladder_local"]), ["1", shown]);
}
