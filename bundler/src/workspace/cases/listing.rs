//! Pairs inputs with their answers.

use super::case::Case;
use super::naming::CaseFile;
use crate::system::terminal::shown;
use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub struct Listed {
    pub case: Case,
    /// Where its answer is or would go. `None` if its files are only copies, as from a zip.
    pub place_for_answer: Option<PathBuf>,
}

/// The cases in one place.
#[derive(Default)]
pub struct Listing {
    /// In natural order.
    pub cases: Vec<Listed>,
    /// Those of the cases, and of answers that have no input.
    pub names: BTreeSet<String>,
    /// The files that are ignored, in words.
    pub doubts: Vec<String>,
}

impl Listing {
    /// `place_for_answer` is asked about each input that has none.
    pub fn of(
        files: Vec<CaseFile>,
        place_for_answer: impl Fn(&CaseFile) -> PathBuf,
    ) -> Result<Self> {
        let mut by_name: BTreeMap<String, Vec<CaseFile>> = BTreeMap::new();
        for file in files.into_iter().filter(|file| !file.is_program()) {
            by_name.entry(file.case.clone()).or_default().push(file);
        }
        let mut listing = Self::default();
        for (name, mut files) in by_name {
            // `.ans` sorts first: beside it, `.out` is usually some program's output.
            files.sort_by(|one, other| one.path.cmp(&other.path));
            let (inputs, answers): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.is_input);
            let place = |file: &CaseFile| shown(&file.path);
            listing.names.insert(name.clone());
            let input = match inputs[..] {
                [input] => input,
                [one, other, ..] => {
                    bail!(
                        "{} and {} are both the input of case {name}",
                        place(one),
                        place(other)
                    )
                }
                [] => {
                    let doubt = |file| format!("{} has no .in file, so it is ignored", place(file));
                    listing.doubts.extend(answers.into_iter().map(doubt));
                    continue;
                }
            };
            if let [used, other, ..] = answers[..] {
                let doubt = format!(
                    "{} is the answer, so {} is ignored",
                    place(used),
                    place(other)
                );
                listing.doubts.push(doubt);
            }
            let answer = answers.first().map(|file| file.path.clone());
            listing.cases.push(Listed {
                place_for_answer: Some(answer.clone().unwrap_or_else(|| place_for_answer(input))),
                case: Case {
                    name,
                    input: input.path.clone(),
                    answer,
                },
            });
        }
        (listing.cases).sort_by(|one, other| natord::compare(&one.case.name, &other.case.name));
        Ok(listing)
    }

    /// Cases that ladder can only read.
    pub fn of_copies(cases: impl IntoIterator<Item = Case>) -> Self {
        let listed = |case| Listed {
            case,
            place_for_answer: None,
        };
        let cases: Vec<_> = cases.into_iter().map(listed).collect();
        Self {
            names: cases
                .iter()
                .map(|listed| listed.case.name.clone())
                .collect(),
            cases,
            doubts: Vec::new(),
        }
    }

    /// If the two share a name, those of `other` start with `label/`.
    pub fn append(&mut self, mut other: Self, label: &str) {
        if other
            .cases
            .iter()
            .any(|listed| self.names.contains(&listed.case.name))
        {
            for Listed { case, .. } in &mut other.cases {
                case.name = format!("{label}/{}", case.name);
                self.names.insert(case.name.clone());
            }
        }
        self.cases.extend(other.cases);
        self.names.extend(other.names);
        self.doubts.extend(other.doubts);
    }
}
