//! In every layout, `test` runs the old cases and the one that was added.

use crate::contest::{Contest, column};
use std::collections::BTreeSet;
use support::run_with_input;

const ECHO: &str =
    "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()); }";
const PACKAGE: &str = "[package]\nname = 'own'\nversion = '0.1.0'\nedition = '2021'\n[workspace]\n";
const SCORED: &str = "scoring = 'highest'\nchecker = 'sh -c \"echo Score = 1\"'\n";

struct Layout {
    source: &'static str,
    /// `#` stands for a case's number.
    input: &'static str,
    answer: &'static str,
    /// Files by their paths.
    others: &'static [(&'static str, &'static str)],
    /// A solution whose cases must stay as they are, and the input of its one case.
    sibling: Option<(&'static str, &'static str)>,
}

const fn layout(source: &'static str, input: &'static str, answer: &'static str) -> Layout {
    Layout {
        source,
        input,
        answer,
        others: &[],
        sibling: None,
    }
}

const COMPETE: &[(&str, &str)] = &[
    (
        "Cargo.toml",
        "[package]\nname = 'own'\nversion = '0.1.0'\nedition = '2021'\n[workspace]\n\
         [package.metadata.cargo-compete.bin]\na = {}\nb = {}",
    ),
    (
        "testcases/a.yml",
        "type: Batch\ncases:\n  - name: '1'\n    in: suite\n    out: suite",
    ),
];

const LAYOUTS: [Layout; 17] = [
    layout("a.rs", "samples/#.in", "samples/#.out"),
    layout("a.rs", "test/sample-#.in", "test/sample-#.out"),
    layout("a.rs", "tests/#.in.txt", "tests/#.ans.txt"),
    layout("a.rs", "data/secret/#.in", "data/secret/#.ans"),
    layout("a.rs", "in/#.in", "out/#.out"),
    layout("a.rs", "in/#.txt", "out/#.txt"),
    layout("a.rs", "samples/in/#.txt", "samples/out/#.txt"),
    Layout {
        sibling: Some(("a-1.rs", "a-1.in")),
        ..layout("a.rs", "a#.in", "a#.out")
    },
    Layout {
        sibling: Some(("a_2.rs", "a_2_input0.txt")),
        ..layout("a.rs", "a_input#.txt", "a_output#.txt")
    },
    Layout {
        sibling: Some(("b.rs", "samples/b/1.in")),
        ..layout("a.rs", "samples/a/#.in", "samples/a/#.out")
    },
    Layout {
        others: &[("problem.toml", "samples = 'big'")],
        ..layout("a.rs", "big/in/#.txt", "big/out/#.txt")
    },
    Layout {
        others: &[("problem.toml", SCORED), ("tools/in/.keep", "")],
        ..layout("a.rs", "tools/in/#.txt", "")
    },
    Layout {
        others: &[("problem.toml", SCORED), ("samples/.keep", "")],
        ..layout("a.rs", "samples/#.txt", "")
    },
    Layout {
        others: &[("Cargo.toml", PACKAGE)],
        ..layout("src/main.rs", "tests/#.in", "tests/#.out")
    },
    Layout {
        others: &[("Cargo.toml", PACKAGE), ("problem.toml", "")],
        sibling: Some(("src/bin/b.rs", "src/bin/b.in")),
        ..layout("src/bin/a.rs", "samples/a/#.in", "samples/a/#.out")
    },
    Layout {
        others: COMPETE,
        sibling: Some(("src/bin/b.rs", "testcases/b/in/1.txt")),
        ..layout(
            "src/bin/a.rs",
            "testcases/a/in/#0.txt",
            "testcases/a/out/#0.txt",
        )
    },
    layout(
        "solutions/a/solution.rs",
        "solutions/a/solution_input#.txt",
        "solutions/a/solution_output#.txt",
    ),
];

impl Layout {
    /// Returns the inputs that lack an answer. An answer with no input takes a name too.
    fn fill(&self, project: &Contest, random: &mut fastrand::Rng) -> Vec<String> {
        project.write(self.source, ECHO);
        for (path, text) in self.others {
            project.write(path, text);
        }
        if let Some((source, input)) = self.sibling {
            project.write(source, ECHO);
            project.write(input, "sibling");
        }
        let mut unanswered = Vec::new();
        for number in ["1", "2", "3"] {
            let (text, has_input) = (format!("old {number}\n"), random.bool());
            if has_input {
                project.write(&self.input.replace('#', number), &text);
            }
            if !self.answer.is_empty() && random.bool() {
                project.write(&self.answer.replace('#', number), &text);
            } else if has_input {
                unanswered.push(text);
            }
        }
        unanswered
    }

    fn check(&self, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let project = match self.source.starts_with("solutions") {
            true => Contest::empty(),
            false => Contest::bare(),
        };
        let unanswered = self.fill(&project, &mut random);
        let context = format!("seed {seed}, {}", self.input);
        let verdicts = |source: &str| -> Vec<_> {
            let finished = project.run(&format!("test {source} --json --exact"));
            column(&finished, "case")
                .into_iter()
                .zip(column(&finished, "verdict"))
                .collect()
        };
        let add = |input: &str, answer: &str| {
            project.write("answer", answer);
            let mut command = project.command(&format!("add-case {} --answer answer", self.source));
            run_with_input(&mut command, input.as_bytes())
        };
        let of_sibling = || self.sibling.map(|(source, _)| verdicts(source));
        let (old, siblings) = (verdicts(self.source), of_sibling());

        add("new\n", "new\n").exits(0).says("Added");
        add("new\r\n", "new").exits(0).says("already");
        add("new\n", "other\n").exits(1);
        for input in &unanswered {
            add(input, input).exits(0).says("an answer to");
        }
        let new = verdicts(self.source);
        let names: BTreeSet<_> = new.iter().map(|(name, _)| name).collect();
        assert!(old.len() >= unanswered.len(), "{context}: {old:?}");
        assert_eq!(
            [new.len(), names.len()],
            [old.len() + 1; 2],
            "{context}: {new:?}"
        );
        assert!(
            old.iter().all(|(name, _)| names.contains(name)),
            "{context}: {new:?}"
        );
        assert!(
            new.iter().all(|(_, verdict)| verdict == "AC"),
            "{context}: {new:?}"
        );
        assert_eq!(of_sibling(), siblings, "{context}");
    }
}

#[test]
fn a_case_is_added_in_the_layouts_that_differ_most() {
    for index in [4, 7, 11] {
        LAYOUTS[index].check(index as u64);
    }
}

#[test]
#[ignore = "slow"]
fn a_case_is_added_in_every_layout() {
    for (seed, layout) in (100..).zip(LAYOUTS.iter().chain(&LAYOUTS)) {
        layout.check(seed);
    }
}
