//! Cases in a zip.

use crate::contest::{ACTOR, Contest, column};
use std::io::{Cursor, Write};
use support::run_with_input;
use zip::write::{SimpleFileOptions, ZipWriter};

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Changes the size that the directory at the end states for the last file.
fn with_stated_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = zip
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn a_zip_is_read_wherever_it_is_put() {
    let contest = Contest::with(ACTOR);
    let data = zip(&[
        ("1.in", "say 1"),
        ("1.ans", "1"),
        ("2.in", "say 2"),
        ("2.ans", "2"),
        ("__MACOSX/._2.in", "panic"),
    ]);
    let cases = |flags: &str| {
        column(
            &contest.run(&format!("test --json{flags}")).exits(0),
            "case",
        )
    };
    contest.write("data.zip", &data);
    assert_eq!(cases(" --samples data.zip"), ["1", "2"]);
    contest.write("solutions/a/P1001.zip", &data);
    assert_eq!(cases(""), ["1", "2"]);
    contest.sample("1", "say 1", "1");
    assert_eq!(cases(""), ["1", "2"]);
    contest.sample("1", "say one", "one");
    assert_eq!(cases(""), ["1", "P1001/1", "P1001/2"]);
    contest.write(
        "solutions/a/P1001.zip",
        zip(&[("sample\\3.in", "say 3"), ("sample\\3.out", "3")]),
    );
    assert_eq!(cases(""), ["1", "sample/3"]);

    contest.settings("samples = '../../data.zip'");
    let add = |input: &str| {
        run_with_input(
            &mut contest.command("add-case --answer solutions/a/samples/1.out"),
            input.as_bytes(),
        )
    };
    add("say 2").exits(1).says("case `2` has that input");
    add("say one").exits(0).says("data-added/3.in");
    assert_eq!(cases(""), ["3", "1", "2"]);
}

#[test]
fn a_zip_that_is_too_large_or_leaves_its_folder_is_refused() {
    let contest = Contest::with(ACTOR);
    let escape = contest.path("escaped.in").display().to_string();
    let plain = || zip(&[("1.in", "say 1")]);
    let faults = [
        (zip(&[("../escaped.in", "")]), "outside its folder"),
        (zip(&[("a\\..\\..\\escaped.in", "")]), "outside its folder"),
        (zip(&[(&escape, "")]), "outside its folder"),
        (with_stated_size(plain(), 2 << 30), "over 1 GiB"),
        (with_stated_size(plain(), 2), "`1.in` in it"),
        (plain()[..40].to_vec(), "Zip"),
    ];
    for (bytes, cause) in faults {
        contest.write("data.zip", bytes);
        contest
            .run("test --samples data.zip")
            .exits(2)
            .says("cannot read data.zip")
            .says(cause);
    }
    assert!(!contest.path("escaped.in").exists());
}
