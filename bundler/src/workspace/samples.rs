//! Writes samples. One that exists is neither repeated nor changed.

use crate::system::files::{atomic, text};
use crate::system::terminal::{self, shown};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Sample {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

pub fn add_samples(folder: &Path, samples: &[Sample]) -> Result<()> {
    // Read once: two samples of one problem may have the same input.
    let known = inputs(folder);
    samples
        .iter()
        .try_for_each(|sample| add(folder, &known, "", sample).map(drop))
}

pub fn add_sample(folder: &Path, prefix: &str, sample: &Sample) -> Result<PathBuf> {
    add(folder, &inputs(folder), prefix, sample)
}

/// Each input's file and text.
type Inputs = Vec<(PathBuf, Vec<u8>)>;

fn inputs(folder: &Path) -> Inputs {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .filter_map(|path| text::read(&path).ok().map(|input| (path, input)))
        .collect()
}

/// The input is written first, so that a repeat completes an interrupted run.
fn add(folder: &Path, known: &Inputs, prefix: &str, sample: &Sample) -> Result<PathBuf> {
    let wanted = text::clean(&sample.input);
    let input = match known.iter().find(|(_, input)| **input == *wanted) {
        Some((path, _)) => path.clone(),
        None => {
            let path = first_unused(folder, prefix);
            atomic::create(&path, &sample.input)?;
            path
        }
    };
    let Some(answer) = &sample.answer else {
        return Ok(input);
    };
    match answer_beside(&input) {
        None => atomic::create(&input.with_extension("out"), answer)?,
        Some(old) if text::read(&old)?.trim_ascii_end() != text::clean(answer).trim_ascii_end() => {
            terminal::warning(format_args!(
                "{} is kept, but the new answer to that input differs: to get it, delete the file and repeat",
                shown(&old)
            ));
        }
        Some(_) => {}
    }
    Ok(input)
}

fn answer_beside(input: &Path) -> Option<PathBuf> {
    let candidates = ["ans", "out"].map(|extension| input.with_extension(extension));
    candidates.into_iter().find(|path| path.exists())
}

fn first_unused(folder: &Path, prefix: &str) -> PathBuf {
    (1..)
        .map(|number| folder.join(format!("{prefix}{number}.in")))
        .find(|input| !input.exists() && answer_beside(input).is_none())
        .unwrap_or_default()
}
