//! Replaces a library so that its path always leads to a whole one, the old or the new.
//!
//! A plain copy of the new library is written beside the old one, and the two are exchanged. The
//! user's own folder may hold links and a git repository, so it then gets the new texts too, out of
//! sight, and is exchanged back.

use super::snapshot::Snapshot;
use crate::system::files::{atomic, file_name};
use crate::system::terminal::shown;
use anyhow::{Context, Result};
use std::io;
use std::path::{Path, PathBuf};

pub struct Swap {
    library: PathBuf,
    /// Beside the library, so that relative paths and links mean the same in both.
    spare: PathBuf,
    /// Where the library waits on a system that cannot exchange two folders in one step.
    aside: PathBuf,
}

impl Swap {
    pub fn of(library: &Path) -> Self {
        let beside =
            |role| library.with_file_name(format!(".ladder-{role}-{}", file_name(library)));
        Self {
            library: library.to_owned(),
            spare: beside("spare"),
            aside: beside("aside"),
        }
    }

    /// Where the library can be read, also after a kill.
    pub fn readable(&self) -> &Path {
        match !self.library.exists() && self.aside.exists() {
            true => &self.aside,
            false => &self.library,
        }
    }

    /// Ends what a killed run has begun. `back_up` gets what that overwrites.
    pub fn recover(&self, back_up: impl FnOnce(&Snapshot) -> Result<()>) -> Result<()> {
        if self.aside.exists() {
            let free = [&self.spare, &self.library][usize::from(!self.library.exists())];
            fs_err::rename(&self.aside, free)?;
        }
        // Any other spare is a plain copy, or has been backed up.
        if self.spare.exists() && Snapshot::would_lose_part_of(&self.spare) {
            let [parked, current] = [&self.spare, &self.library].map(|it| Snapshot::of(it));
            let (parked, current) = (parked?, current?);
            if parked != current {
                back_up(&parked)?;
            }
            current.write_over(&parked, &self.spare)?;
            self.exchange()?;
        }
        self.discard()
    }

    /// Writes `new` beside the library, and returns its folder. [`Self::discard`] removes that.
    pub fn stage(&self, new: &Snapshot) -> Result<&Path> {
        new.write_to(&self.spare).map(|()| &*self.spare)
    }

    /// Puts the staged library, `new`, in place of `old`.
    pub fn commit(&self, old: &Snapshot, new: &Snapshot) -> Result<()> {
        self.exchange()?;
        let written = new.write_over(old, &self.spare);
        if written.is_err() {
            old.write_over(&Snapshot::of(&self.spare)?, &self.spare)?;
        }
        self.exchange()?;
        written
            .with_context(|| format!("cannot change {}, so it is as it was", shown(&self.library)))
    }

    pub fn discard(&self) -> Result<()> {
        if self.spare.exists() && !Snapshot::would_lose_part_of(&self.spare) {
            fs_err::remove_dir_all(&self.spare)?;
        }
        Ok(())
    }

    fn exchange(&self) -> Result<()> {
        let in_three_steps = |_| -> io::Result<()> {
            fs_err::rename(&self.library, &self.aside)?;
            fs_err::rename(&self.spare, &self.library).inspect_err(|_| {
                let _ = fs_err::rename(&self.aside, &self.library);
            })?;
            fs_err::rename(&self.aside, &self.spare)
        };
        let exchanged = atomic::exchange(&self.library, &self.spare).or_else(in_three_steps);
        exchanged.with_context(|| {
            let library = shown(&self.library);
            format!("cannot replace {library}: close any program that has it open, and repeat")
        })
    }
}
