//! Digests.

/// A collision-free digest of everything that a result depends on.
pub type Key = u128;

pub fn key(value: &(impl std::hash::Hash + ?Sized)) -> Key {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.digest128()
}
