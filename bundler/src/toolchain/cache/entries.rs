//! Stores and loads one result a file.

use super::folders;
use super::inputs::Inputs;
use super::key::{Key, key};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;

pub fn load<T: DeserializeOwned>(kind: &str, key: Key) -> Option<T> {
    let entry = Entry::new(kind, key)?;
    entry.decode(&std::fs::read(&entry.path).ok()?)
}

pub fn store<T: Serialize>(kind: &str, key: Key, value: &T) {
    if let Some(entry) = Entry::new(kind, key) {
        entry.write(value);
    }
}

/// What `answer` gave for an equal `question`, or gives now. Errors are not remembered.
pub fn recall<T: Serialize + DeserializeOwned, E>(
    kind: &str,
    question: &impl std::hash::Hash,
    answer: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    let key = key(question);
    match load(kind, key) {
        Some(known) => Ok(known),
        None => answer().inspect(|value| store(kind, key, value)),
    }
}

/// Loads a value that was stored with its [`Inputs`], unless one of them has changed since.
pub fn load_current<T: DeserializeOwned>(kind: &str, key: Key) -> Option<(Inputs, T)> {
    load::<(Inputs, T)>(kind, key).filter(|(inputs, _)| inputs.are_current())
}

/// Another build of ladder may compute or encode a result differently, so it shares no entry.
static THIS_BUILD: LazyLock<Option<Key>> = LazyLock::new(|| {
    let program = std::env::current_exe().ok()?.metadata().ok()?;
    let version = env!("CARGO_PKG_VERSION");
    Some(key(&(version, program.len(), program.modified().ok()?)))
});

/// A file that holds a checksum and then the encoded value.
struct Entry {
    path: PathBuf,
    name: Key,
}

impl Entry {
    fn new(kind: &str, of: Key) -> Option<Self> {
        let name = key(&((*THIS_BUILD)?, kind, of));
        let path = folders::entries()?.join(format!("{kind}-{name:032x}"));
        Some(Self { path, name })
    }

    /// Covers the name too, so that a sound file in the wrong place is a miss.
    fn checksum(&self, payload: &[u8]) -> [u8; 16] {
        (xxhash_rust::xxh3::xxh3_128(payload) ^ self.name).to_le_bytes()
    }

    fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Option<T> {
        let (checksum, payload) = bytes.split_first_chunk()?;
        (*checksum == self.checksum(payload)).then(|| postcard::from_bytes(payload).ok())?
    }

    fn write(&self, value: &impl Serialize) -> Option<()> {
        folders::prune_now_and_then();
        let payload = postcard::to_stdvec(value).ok()?;
        let folder = self.path.parent()?;
        // Someone may have emptied the cache under a long-lived process.
        std::fs::create_dir_all(folder).ok()?;
        let mut file = tempfile::NamedTempFile::new_in(folder).ok()?;
        file.write_all(&self.checksum(&payload)).ok()?;
        file.write_all(&payload).ok()?;
        file.persist(&self.path).ok().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_damage_to_an_entry_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let entry = |name| Entry {
            path: folder.path().join("entry"),
            name,
        };
        entry(1).write(&"value").unwrap();
        let bytes = std::fs::read(entry(1).path).unwrap();
        assert_eq!(entry(1).decode::<String>(&bytes).unwrap(), "value");
        assert_eq!(entry(2).decode::<String>(&bytes), None);
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1;
            assert_eq!(entry(1).decode::<String>(&flipped), None);
            assert_eq!(entry(1).decode::<String>(&bytes[..at]), None);
        }
    }
}
