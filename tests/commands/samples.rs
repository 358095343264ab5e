//! Sample folders as other tools lay them out, and sample files as people save them.

use crate::contest::{ACTOR, Contest, column};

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
