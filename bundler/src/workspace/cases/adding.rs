//! Writes new cases. One that exists is neither repeated nor changed.

use super::beside::Beside;
use super::case::Sample;
use super::folder::Folder;
use super::listing::{Listed, Listing};
use super::naming::CaseFile;
use crate::system::files::{atomic, cannot_write, text};
use crate::system::terminal::shown;
use crate::toolchain::cache::{self, Key};
use anyhow::{Context, Result};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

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

/// Where new cases go.
pub enum Destination<'a> {
    Beside(Beside),
    /// With the folder and the extension of its inputs.
    Folder(&'a Folder, (PathBuf, &'static str)),
}

impl Destination<'_> {
    /// The input of the case `name`, and the file for its answer.
    fn files(&self, name: &str) -> Result<(CaseFile, PathBuf)> {
        let path = match self {
            Self::Beside(beside) => beside.input(name)?,
            Self::Folder(_, (inputs, extension)) => inputs.join(format!("{name}.{extension}")),
        };
        let input = CaseFile::at(&path).with_context(|| cannot_write(&path))?;
        let answer = match self {
            Self::Beside(_) => input.place_for_answer(false),
            Self::Folder(folder, _) => folder.place_for_answer(&input),
        };
        Ok((input, answer))
    }
}

pub struct Adder<'a> {
    destination: Destination<'a>,
    by_input: HashMap<Key, Vec<Listed>>,
    names: BTreeSet<String>,
}

impl<'a> Adder<'a> {
    pub fn new(listing: Listing, destination: Destination<'a>) -> Result<Self> {
        let mut by_input: HashMap<Key, Vec<Listed>> = HashMap::new();
        for listed in listing.cases {
            let input = cache::key(&text::read(&listed.case.input)?[..]);
            by_input.entry(input).or_default().push(listed);
        }
        Ok(Self {
            destination,
            by_input,
            names: listing.names,
        })
    }

    /// A new case gets the first free number after `prefix`. Also returns where the case is, in words.
    pub fn add(&mut self, prefix: &str, sample: &Sample) -> Result<(String, Added)> {
        let same_input = self
            .by_input
            .get(&cache::key(&text::clean(&sample.input)[..]));
        let same_input = same_input.map_or(&[][..], Vec::as_slice);
        let mut contradicted = None;
        for listed in same_input {
            match &listed.case.answer {
                Some(answer) if !sample.agrees_with(answer)? => contradicted = Some(listed),
                None if sample.answer.is_some() => {}
                _ => return Ok((place(listed), Added::Known)),
            }
        }
        // The input is written first, so this also completes a run that was interrupted.
        let mut unanswered = same_input
            .iter()
            .filter(|listed| listed.case.answer.is_none());
        let open = unanswered.find_map(|listed| Some((listed, listed.place_for_answer.as_ref()?)));
        if let (Some((listed, file)), Some(answer)) = (open, &sample.answer) {
            atomic::create(file, answer)?;
            return Ok((place(listed), Added::Answer));
        }
        if let Some(listed) = contradicted {
            match &listed.place_for_answer {
                Some(file) => log::warn!(
                    "{} is kept, but the new answer to that input differs: to get it, delete the file and repeat",
                    shown(file)
                ),
                None => log::warn!("{} has that input, with another answer", place(listed)),
            }
            return Ok((place(listed), Added::Contradicted));
        }
        Ok((shown(&self.create(prefix, sample)?), Added::New))
    }

    fn create(&mut self, prefix: &str, sample: &Sample) -> Result<PathBuf> {
        let is_taken = |file: &Path| file.symlink_metadata().is_ok();
        let mut number = 0;
        loop {
            number += 1;
            let (input, answer) = self.destination.files(&format!("{prefix}{number}"))?;
            if !self.names.insert(input.case) || is_taken(&input.path) || is_taken(&answer) {
                continue;
            }
            match atomic::create(&input.path, &sample.input) {
                // Another ladder took the number first.
                Err(_) if is_taken(&input.path) => continue,
                created => created?,
            }
            if let Some(text) = &sample.answer {
                atomic::create(&answer, text)?;
            }
            return Ok(input.path);
        }
    }
}

fn place(listed: &Listed) -> String {
    match listed.place_for_answer {
        Some(_) => shown(&listed.case.input),
        None => format!("case `{}`", listed.case.name),
    }
}
