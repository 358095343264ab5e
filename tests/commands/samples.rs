//! Sample folders as other tools lay them out, sample files as people save them, and `add-case`.

mod layouts;
mod zips;

use crate::contest::{ACTOR, Contest, HELLO, column};
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use support::{run, run_with_input};

#[test]
fn other_tools_folders_are_read_in_natural_order() {
    let contest = Contest::with(ACTOR);
    let layouts: [(&str, &[[&str; 3]]); 5] = [
        (
            "oj",
            &[
                ["sample-2.in", "sample-2.out", "sample-2"],
                ["sample-10.in", "sample-10.out", "sample-10"],
            ],
        ),
        (
            "kattis",
            &[
                ["sample/1.in", "sample/1.ans", "sample/1"],
                ["secret/g/1.in", "secret/g/1.ans", "secret/g/1"],
            ],
        ),
        (
            "luogu",
            &[
                ["game9.in", "game9.ans", "game9"],
                ["game10.IN", "game10.OUT", "game10"],
            ],
        ),
        (
            "yosupo",
            &[
                ["in/example_00.in", "out/example_00.out", "example_00"],
                ["in/max_01.in", "out/max_01.out", "max_01"],
            ],
        ),
        (
            "notepad",
            &[
                ["1.in.txt", "1.out.txt", "1"],
                ["样例.1.in", "样例.1.out", "样例.1"],
            ],
        ),
    ];
    for (folder, cases) in layouts {
        for [input, answer, name] in cases {
            contest.write(&format!("{folder}/{input}"), format!("say {name}"));
            contest.write(&format!("{folder}/{answer}"), name);
        }
        for litter in [
            "._1.in",
            "__MACOSX/1.in",
            "config.yml",
            "invalid_input/1.in",
        ] {
            contest.write(&format!("{folder}/{litter}"), "panic");
        }
        let finished = contest
            .run(&format!("test --json --samples {folder}"))
            .exits(0);
        assert_eq!(
            column(&finished, "case"),
            cases.iter().map(|case| case[2]).collect::<Vec<_>>()
        );
        assert_eq!(column(&finished, "verdict"), ["AC", "AC"]);
    }
    assert_eq!(
        column(&contest.run("test --json --samples yosupo/in"), "verdict"),
        ["AC", "AC"]
    );
}

#[test]
fn missing_and_doubtful_files_are_named() {
    let contest = Contest::with(ACTOR);
    contest
        .run("test")
        .exits(2)
        .says("no samples in solutions/a/samples");
    contest
        .run("test --samples absent")
        .exits(2)
        .says("absent, which is not a folder");
    contest.sample("1", "say 1", "2");
    contest.write("solutions/a/samples/1.ans", "1");
    contest.write("solutions/a/samples/2.out", "1");
    contest
        .run("test")
        .exits(0)
        .says("1.out is ignored")
        .says("2.out has no .in file");
}

pub fn utf16(text: &str, encode: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(encode)
        .collect()
}

#[test]
fn a_solution_gets_the_clean_file_however_it_was_saved() {
    let contest = Contest::with(ACTOR);
    let forms: [fn(&str) -> Vec<u8>; 8] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("{text}\x1a").into(),
        |text| text.trim_end().into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for (index, form) in forms.iter().enumerate() {
        contest.sample(
            &index.to_string(),
            form("bytes\n1 \n\né\n"),
            form("bytes\\n1 \\n\\n\\xc3\\xa9\\n\n"),
        );
    }
    assert_eq!(
        column(&contest.run("test --json").exits(0), "verdict"),
        ["AC"; 8]
    );
}

#[test]
fn characters_from_a_web_page_are_named_when_a_case_fails() {
    let cases = [
        (r"say 0\n1 2", "0\n1\u{a0}2", "WA"),
        ("say -1", "\u{2212}1", "WA"),
        ("say\u{200b} 1", "1", "RE"),
        ("say 1", "1\0\n\0", "WA"),
        ("say 1", "", "WA"),
    ];
    let finished = Contest::with(ACTOR)
        .judges("", &cases)
        .says("0.out:2: this sample has a space that is not ASCII (U+00A0)");
    finished
        .says("1.out:1: this sample has a typographic dash")
        .says("2.in:1: this sample has an invisible")
        .says("may be UTF-16")
        .says("4.out is empty");
}

#[test]
fn add_case_takes_files_or_a_pipe_and_overwrites_nothing() {
    let contest = Contest::hello();
    contest.write("in.txt", utf16("1 2\r\n", u16::to_le_bytes));
    contest.write("out.txt", "3");
    let piped = |line, text: &str| run_with_input(&mut contest.command(line), text.as_bytes());
    piped("add-case a --input in.txt", "unread")
        .exits(0)
        .says("samples/2.in, without an answer");
    piped("add-case --answer out.txt", "1 2")
        .exits(0)
        .says("an answer to");
    piped("add-case --input in.txt --answer -", "3\n")
        .exits(0)
        .says("already");
    piped("add-case --input in.txt --answer -", "4\n")
        .exits(1)
        .says("2.out is kept");
    piped("add-case", "5\n").exits(0);

    piped("add-case", "\n").exits(2).says("empty");
    piped("add-case --answer -", "6\n").exits(2).says("both");
    piped("add-case --answer absent", "6\n")
        .exits(2)
        .says("cannot read absent");
    piped("add-case b", "6\n").exits(2).says("no problem `b`");
    let files = contest.files("solutions/a/samples");
    let files: Vec<_> = files
        .iter()
        .map(|(name, text)| format!("{name} {text}"))
        .collect();
    assert_eq!(
        files,
        [
            "1.in ",
            "1.out hello\n",
            "2.in 1 2\n",
            "2.out 3\n",
            "3.in 5\n"
        ]
    );
}

#[test]
fn add_case_saves_where_the_problem_takes_its_cases_from() {
    let contest = Contest::with(HELLO);
    contest.settings("samples = 'data'");
    run_with_input(&mut contest.command("add-case"), b"1\n").exits(0);
    assert_eq!(contest.read("solutions/a/data/1.in"), "1\n");
}

#[test]
fn add_case_asks_a_terminal_for_the_input_and_then_the_answer() {
    let contest = Contest::with(HELLO);
    contest
        .typed_into("add-case", "1 2\n3\n\x046\n\x04")
        .exits(0)
        .says("Paste the answer");
    let files = contest.files("solutions/a/samples");
    assert_eq!([&files["1.in"], &files["1.out"]], ["1 2\n3\n", "6\n"]);
}

#[test]
fn a_program_named_a_out_is_no_answer() {
    let folder = Contest::bare();
    folder.write("a.rs", HELLO);
    folder.write("a.in", "1");
    folder.write("a.out", b"\x7fELF\x02\x01\x01\0");
    folder.run("test a").exits(1).prints("NA");
    folder.write("answer", "hello");
    folder
        .run("add-case a --input a.in --answer answer")
        .exits(0);
    assert_eq!(folder.read("a.ans"), "hello\n");
    folder.run("test a").exits(0).never_says("a.out");
}

#[cfg(target_os = "linux")]
#[test]
fn names_in_any_encoding_stay_distinct_and_are_shown_as_text() {
    let contest = Contest::hello();
    let write = |name: &[u8], text| {
        fs::write(
            contest
                .path("solutions/a/samples")
                .join(OsStr::from_bytes(name)),
            text,
        )
        .unwrap();
    };
    // GBK, as a zip from a Chinese Windows unpacks.
    write(b"\xd1\xf9.in", "");
    write(b"\xd1\xf9.out", "hello");
    write(b"\xb2\xe2.in", "");
    write(b"\xb2\xe2.out", "other");
    write(b"\x1b]0;title\x07.out", "");
    let finished = run(contest.command("test").env("CLICOLOR_FORCE", "1"));
    finished
        .exits(1)
        .prints("1 of 3 cases failed")
        .says("%1B]0;title%07.out has no .in")
        .never_says("\x1b]");
    contest.run("test --case %D1%F9").exits(0);
}

#[test]
fn a_large_case_is_added_beside_many() {
    let contest = Contest::with(HELLO);
    for number in 1..=1000 {
        contest.write(
            &format!("solutions/a/samples/{number}.in"),
            number.to_string(),
        );
    }
    contest.write("large", "123456789\n".repeat(200_000));
    contest
        .run("add-case --input large")
        .exits(0)
        .says("1001.in");
    contest
        .run("add-case --input large")
        .exits(0)
        .says("1001.in is that case already");
}
