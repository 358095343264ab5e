//! Lists and adds a problem's cases, in any layout. What is added is what is listed next.

mod adding;
mod archive;
mod beside;
mod case;
mod folder;
mod listing;
mod naming;

pub use adding::Added;
pub use archive::is_zip;
pub use beside::{Beside, named_after};
pub use case::{Case, Sample};
pub use folder::{Folder, has_samples};

use super::compete::Link;
use super::layout::{SAMPLES, SOLUTION};
use super::problem::{Kind, Problem};
use super::settings::Settings;
use crate::system::files::text;
use crate::system::terminal::shown;
use crate::toolchain::cache::{self, Key};
use adding::{Adder, Destination};
use anyhow::{Context, Result};
use beside::stem;
use folder::Contents;
use listing::Listing;
use naming::{CaseFile, Naming};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Where AtCoder's heuristic contests keep their inputs.
pub(super) const SEEDS: &str = "tools/in";

/// The places that a problem's cases come from.
pub struct Cases {
    /// cargo-compete's test suite.
    suite: Option<Link>,
    /// A source, with cases named after it.
    source: Option<PathBuf>,
    /// The source has no folder of its own, so any name counts there, not only competitest.nvim's.
    is_lone: bool,
    folder: Folder,
    /// Those outside `folder`.
    zips: Vec<PathBuf>,
}

impl Cases {
    pub fn of(problem: &Problem, settings: &Settings) -> Self {
        let is_scored = settings.scoring.is_some();
        let seeds = Some(problem.folder.join(SEEDS)).filter(|seeds| is_scored && seeds.is_dir());
        let chosen = settings
            .samples
            .as_ref()
            .map(|path| problem.folder.join(path));
        let mut cases = match chosen.or(seeds) {
            Some(zip) if is_zip(&zip) && !zip.is_dir() => Self {
                zips: vec![zip.clone()],
                ..Self::in_folder(zip.with_file_name(stem(&zip) + "-added"))
            },
            Some(folder) => Self::in_folder(folder),
            None => Self::usual(problem),
        };
        cases.folder.takes_seeds = is_scored;
        cases.folder.has_answers_in_out = !is_scored || settings.needs_answer();
        cases
            .folder
            .skipped
            .extend(is_scored.then(|| problem.outputs()));
        cases
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        Self {
            suite: None,
            source: None,
            is_lone: false,
            folder: Folder::at(std::path::absolute(&folder).unwrap_or(folder)),
            zips: Vec::new(),
        }
    }

    fn usual(problem: &Problem) -> Self {
        let entries = problem.folder.read_dir().into_iter().flatten().flatten();
        let mut zips: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|it| is_zip(it))
            .collect();
        zips.retain(|zip| zip.is_file() && !stem(zip).starts_with('.'));
        zips.sort();
        let mut cases = Self {
            suite: None,
            source: problem.source(),
            is_lone: false,
            folder: problem.folder_of_cases(),
            zips,
        };
        match &problem.kind {
            Kind::Folder if problem.folder.join(SOLUTION).is_file() => {
                cases.source = Some(problem.folder.join(SOLUTION));
            }
            Kind::Folder => {}
            Kind::File(source) => {
                // The folder may be full of other downloads.
                let names = [&stem(source), SAMPLES, "tests", "data"];
                cases.zips.retain(|zip| names.contains(&stem(zip).as_str()));
                cases.is_lone = true;
            }
            Kind::Compete(link) => {
                cases.zips.clear();
                cases.suite = Some(link.clone());
            }
        }
        cases
    }

    /// The folder of cases, and any zips outside it.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        self.zips
            .iter()
            .chain([&self.folder.root])
            .map(PathBuf::as_path)
    }

    pub fn list(&self) -> Result<Vec<Case>> {
        let listing = self.listing()?;
        listing
            .doubts
            .iter()
            .for_each(|doubt| log::warn!("{doubt}"));
        Ok(listing
            .cases
            .into_iter()
            .map(|listed| listed.case)
            .collect())
    }

    fn listing(&self) -> Result<Listing> {
        let suite = self.suite.as_ref().map(Link::cases).transpose()?;
        let mut listing = Listing::of_copies(suite.unwrap_or_default());
        let mut beside = Listing::of(self.files_beside(), |input| input.place_for_answer(false))?;
        // People keep all kinds of files there.
        beside.doubts.clear();
        listing.append(beside, "beside");
        let Contents { files, zips } = self.folder.contents()?;
        let own = Listing::of(files, |input| self.folder.place_for_answer(input))?;
        listing.append(own, &stem(&self.folder.root));
        let zips: Vec<_> = zips.iter().chain(&self.zips).collect();
        if zips.is_empty() {
            return Ok(listing);
        }
        // A zip often lies beside what was unpacked from it.
        let unpacked = listing.cases.iter().map(|listed| identity(&listed.case));
        let unpacked: HashSet<_> = unpacked.collect();
        for zip in zips {
            let mut cases = self.in_zip(zip)?;
            cases.retain(|case| unpacked.is_empty() || !unpacked.contains(&identity(case)));
            listing.append(Listing::of_copies(cases), &stem(zip));
        }
        Ok(listing)
    }

    fn files_beside(&self) -> Vec<CaseFile> {
        let source = self.source.as_deref();
        let mut files = source.map_or(Vec::new(), |source| Beside::new(source).files());
        files.retain(|file| self.is_lone || file.naming == Naming::Words);
        files
    }

    fn in_zip(&self, zip: &Path) -> Result<Vec<Case>> {
        let folder = Folder {
            root: archive::unpacked(zip)?,
            ..self.folder.clone()
        };
        let listing = Listing::of(folder.contents()?.files, |_| PathBuf::new());
        let cases = listing.with_context(|| shown(zip))?.cases;
        Ok(cases.into_iter().map(|listed| listed.case).collect())
    }

    /// A new case gets the first free number after `prefix`. Also returns where the case is, in words.
    pub fn add(&self, prefix: &str, sample: &Sample) -> Result<(String, Added)> {
        self.adder()?.add(prefix, sample)
    }

    /// Two of them may have the same input.
    pub fn add_all(&self, samples: &[Sample]) -> Result<()> {
        let mut adder = self.adder()?;
        samples
            .iter()
            .try_for_each(|sample| adder.add("", sample).map(drop))
    }

    fn adder(&self) -> Result<Adder<'_>> {
        let has_cases_beside = self.files_beside().iter().any(|file| file.is_input);
        let destination = match self.source.as_deref().filter(|_| self.is_lone) {
            Some(source) if has_cases_beside || self.folder.is_unused_beside(source) => {
                Destination::Beside(Beside::new(source))
            }
            _ => Destination::Folder(&self.folder, self.folder.place_for_inputs()?),
        };
        Adder::new(self.listing()?, destination)
    }
}

/// The last part of its name, and its texts.
fn identity(case: &Case) -> Key {
    let texts = [Some(&case.input), case.answer.as_ref()].map(|file| text::read(file?).ok());
    cache::key(&(case.name.rsplit('/').next(), texts))
}
