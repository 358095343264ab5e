//! What earlier runs concluded from rustc's answers about one program.

use crate::toolchain::cache;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Mutex;

pub use cache::{Key as Digest, key as digest};

/// Fitting tries variants side by side, and none may lose the note of another.
static WRITING: Mutex<()> = Mutex::new(());

/// A few notes, each under a heading. Fitting tries several variants of a program on every run.
pub struct Notebook<T> {
    subject: Digest,
    note: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Notebook<T> {
    const TOPIC: &str = "conclusions";
    const CAPACITY: usize = 8;

    pub fn open(subject: &impl Hash) -> Self {
        Self {
            subject: digest(subject),
            note: PhantomData,
        }
    }

    pub fn read(&self, heading: Digest) -> Option<T> {
        let mut notes = self.notes().into_iter();
        notes.find(|note| note.0 == heading).map(|note| note.1)
    }

    pub fn clear(&self) {
        let _turn = WRITING.lock();
        cache::store(Self::TOPIC, self.subject, &Vec::<(Digest, T)>::new());
    }

    /// Adds a note, in place of any under its heading.
    pub fn write(&self, heading: Digest, note: T) {
        let _turn = WRITING.lock();
        let mut notes = self.notes();
        notes.retain(|note| note.0 != heading);
        notes.insert(0, (heading, note));
        notes.truncate(Self::CAPACITY);
        cache::store(Self::TOPIC, self.subject, &notes);
    }

    /// Newest first.
    fn notes(&self) -> Vec<(Digest, T)> {
        cache::load(Self::TOPIC, self.subject).unwrap_or_default()
    }
}
