//! The guide's commands print what it shows.

use crate::contest::Contest;
use crate::listen::extension::{Listener, payload, with};
use serde_json::json;
use support::{ladder, repository, run};

/// The language and the text of each block of code.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let inside = page.split("```").skip(1).step_by(2);
    inside.map(|block| block.split_once('\n').unwrap())
}

/// Without times, sizes and ports, and without the notes that only a slow machine prints.
fn essentials(screen: &str) -> Vec<String> {
    let row = |line: &str| {
        let is_measured = [" ms", "bytes", "localhost"]
            .iter()
            .any(|it| line.contains(it));
        let words = line.split_whitespace().enumerate();
        let words = words.map(|(index, word)| match is_measured && index > 1 {
            true => word.replace(|letter: char| letter.is_ascii_digit() || letter == ',', ""),
            false => word.to_owned(),
        });
        words.collect::<Vec<_>>().join(" ")
    };
    let is_slow_note = |line: &str| {
        ["Resolving", "Compiling", "Checking"]
            .iter()
            .any(|it| line.starts_with(it))
    };
    screen
        .lines()
        .filter(|it| !is_slow_note(it))
        .map(row)
        .collect()
}

/// Both streams.
fn shell(home: &Contest, folder: &str, line: &str) -> String {
    let mut shell = support::shell(&ladder!(), &format!("exec 2>&1\n{line}"));
    shell.env("PATH", home.path_variable());
    run(shell.current_dir(home.path(folder))).stdout
}

fn import_the_contest(home: &Contest, folder: &str) -> String {
    let mut listen = home.command("listen --port 0");
    listen.current_dir(home.path(folder));
    let listener = Listener::of(home.start_command(listen));
    for (letter, title, input, output) in [
        ("A", "Ways", "5 2\n", "10\n"),
        ("B", "Largest Sum", "4\n-1 2 3 -4\n", "5\n"),
    ] {
        let url = format!("https://codeforces.com/contest/9001/problem/{letter}");
        let rest =
            json!({"tests": [{"input": input, "output": output}], "batch": {"id": "1", "size": 2}});
        listener.import(&with(payload(&format!("{letter}. {title}"), &url), &rest));
    }
    listener.ladder.log()
}

#[test]
#[ignore = "slow"]
fn the_guide_shows_what_its_commands_print() {
    let guide = std::fs::read_to_string(repository().join("docs/guide.md")).unwrap();
    let home = Contest::bare();
    home.script("bin/submitter", "cp \"$3\" submitted.rs");
    let (mut folder, mut differences) = (".", String::new());
    for (language, text) in blocks(&guide) {
        if language != "console" {
            // The first line is a comment that names the file.
            let (_, file) = text.lines().next().unwrap().split_once(' ').unwrap();
            let file = format!("{folder}/{file}");
            let line = |sign| text.lines().find_map(|it| it.strip_prefix(sign)).unwrap();
            match language {
                "diff" => home.write(&file, home.read(&file).replace(line('-'), line('+'))),
                _ => home.write(&file, text),
            };
            continue;
        }
        for step in text["$ ".len()..].split("\n$ ") {
            let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
            let printed = match line {
                "cargo ladder listen" => import_the_contest(&home, folder),
                _ => shell(&home, folder, line),
            };
            folder = line.strip_prefix("cd ").unwrap_or(folder);
            if essentials(&printed) != essentials(shown) {
                differences += &format!("$ {line}\n{printed}");
            }
        }
    }
    assert!(
        differences.is_empty(),
        "these print something else:\n{differences}"
    );
    assert!(home.read("contest/submitted.rs").contains("mod deps"));
}
