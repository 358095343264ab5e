//! Writes samples. One that exists is neither repeated nor changed.

use super::cases::{self, Case};
use crate::system::files::{atomic, file_name, text};
use crate::system::terminal::shown;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct Sample {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

impl Sample {
    fn has_input(&self, file: &Path) -> bool {
        text::read(file).is_ok_and(|input| input == *text::clean(&self.input))
    }

    fn agrees_with(&self, file: &Path) -> Result<bool> {
        let stored = text::read(file)?;
        let is_same = |answer| text::clean(answer).trim_ascii_end() == stored.trim_ascii_end();
        Ok(self.answer.as_deref().is_none_or(is_same))
    }

    /// Whether `case` has this input, and no other answer.
    pub(super) fn is(&self, case: &Case) -> bool {
        let agrees = |answer| self.agrees_with(answer).unwrap_or(false);
        self.has_input(&case.input) && case.answer.as_deref().is_none_or(agrees)
    }
}

/// What became of a sample.
#[derive(Clone, Copy, PartialEq)]
pub enum Added {
    New,
    /// Its input was there, without an answer.
    Answer,
    Known,
    /// Its input was there, with another answer.
    Contradicted,
}

/// Where a problem keeps the samples that ladder adds.
pub enum Store {
    /// `1.in` and `1.out` in this folder.
    Folder(PathBuf),
    /// `a-1.in` and `a-1.out` beside this `a.rs`.
    Beside(PathBuf),
    /// `in/1.txt` and `out/1.txt` in this folder, where cargo-compete finds them too.
    Split(PathBuf),
}

impl Store {
    fn input_file(&self, name: &str) -> PathBuf {
        match self {
            Self::Folder(folder) => folder.join(format!("{name}.in")),
            Self::Beside(source) => {
                let stem = file_name(&source.with_extension(""));
                source.with_file_name(format!("{stem}-{name}.in"))
            }
            Self::Split(folder) => folder.join("in").join(format!("{name}.txt")),
        }
    }

    /// The file that has the answer, or would get it.
    fn answer_file(&self, input: &Path) -> PathBuf {
        match self {
            Self::Split(folder) => folder.join("out").join(file_name(input)),
            _ => cases::answer_beside(input).unwrap_or_else(|| {
                let name = file_name(input);
                let plain = input.with_file_name(name.trim_end_matches(".txt"));
                plain.with_extension("out")
            }),
        }
    }

    /// In natural order.
    pub fn cases(&self) -> Vec<Case> {
        let (folder, ending) = match self {
            Self::Beside(source) => return cases::named_after(source),
            Self::Folder(folder) => (folder.clone(), ".in"),
            Self::Split(folder) => (folder.join("in"), ""),
        };
        let case = |input: PathBuf| {
            let file = file_name(&input);
            Some(Case {
                name: file.trim_end_matches(".txt").strip_suffix(ending)?.into(),
                answer: Some(self.answer_file(&input)).filter(|answer| answer.exists()),
                input,
            })
        };
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut cases: Vec<_> = entries.filter_map(|entry| case(entry.path())).collect();
        cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
        cases
    }

    pub fn add_all(&self, samples: &[Sample]) -> Result<()> {
        // Listed once: two samples of one problem may have the same input.
        let known = self.cases();
        samples
            .iter()
            .try_for_each(|sample| self.add_to(&known, "", sample).map(drop))
    }

    /// Takes the first free number after `prefix`. Returns the input's file.
    pub fn add(&self, prefix: &str, sample: &Sample) -> Result<(PathBuf, Added)> {
        self.add_to(&self.cases(), prefix, sample)
    }

    /// The input is written first, so that a repeat completes an interrupted run.
    fn add_to(&self, known: &[Case], prefix: &str, sample: &Sample) -> Result<(PathBuf, Added)> {
        let same_input = || known.iter().find(|case| sample.has_input(&case.input));
        let same = known.iter().find(|case| sample.is(case));
        let (input, mut added) = match same.or_else(same_input) {
            Some(case) => (case.input.clone(), Added::Known),
            None => (self.create_input(prefix, &sample.input)?, Added::New),
        };
        let Some(answer) = &sample.answer else {
            return Ok((input, added));
        };
        let file = self.answer_file(&input);
        if !file.exists() {
            atomic::create(&file, answer)?;
            if added == Added::Known {
                added = Added::Answer;
            }
        } else if !sample.agrees_with(&file)? {
            log::warn!(
                "{} is kept, but the new answer to that input differs: to get it, delete the file and repeat",
                shown(&file)
            );
            added = Added::Contradicted;
        }
        Ok((input, added))
    }

    fn create_input(&self, prefix: &str, input: &[u8]) -> Result<PathBuf> {
        let is_taken = |file: &Path| file.symlink_metadata().is_ok();
        let mut number = 0;
        loop {
            number += 1;
            let file = self.input_file(&format!("{prefix}{number}"));
            let as_notepad_saves = file.with_extension("in.txt");
            if is_taken(&file) || is_taken(&as_notepad_saves) || is_taken(&self.answer_file(&file))
            {
                continue;
            }
            match atomic::create(&file, input) {
                // Another ladder took the number first.
                Err(_) if is_taken(&file) => {}
                created => return created.map(|()| file),
            }
        }
    }
}
