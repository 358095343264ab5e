//! What earlier runs concluded from rustc's answers about one program.

use crate::toolchain::cache;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::Hash;

pub use cache::{Key as Digest, key as digest};

/// A few notes, each under a heading. Fitting tries several variants of a program on every run.
pub struct Notebook<T> {
    subject: Digest,
    /// Newest first.
    notes: Vec<(Digest, T)>,
}

impl<T: Serialize + DeserializeOwned> Notebook<T> {
    const TOPIC: &str = "conclusions";
    const CAPACITY: usize = 8;

    pub fn open(subject: &impl Hash) -> Self {
        let subject = digest(subject);
        let notes = cache::load(Self::TOPIC, subject).unwrap_or_default();
        Self { subject, notes }
    }

    pub fn take(&mut self, heading: Digest) -> Option<T> {
        let at = self.notes.iter().position(|note| note.0 == heading)?;
        Some(self.notes.remove(at).1)
    }

    pub fn clear(&mut self) {
        self.notes.clear();
    }

    /// Adds the note, and saves all that were not taken or cleared.
    pub fn save_with(mut self, heading: Digest, note: T) {
        self.notes.insert(0, (heading, note));
        self.notes.truncate(Self::CAPACITY);
        cache::store(Self::TOPIC, self.subject, &self.notes);
    }
}
