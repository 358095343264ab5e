//! Vectors whose final length is known when they are made.

/// An empty vector that is about to get `len` items.
pub fn reserved<T>(len: usize) -> Vec<T> {
    allocate(len, Vec::with_capacity)
}

/// `len` zeros, which are about to be overwritten.
pub fn zeroed(len: usize) -> Vec<u32> {
    allocate(len, |len| vec![0; len])
}

/// The first `len` words, to keep. Reallocating for a few spare ones would slow short products.
#[cfg(feature = "vector-kernels")]
pub fn trimmed(mut words: Vec<u32>, len: usize) -> Vec<u32> {
    words.truncate(len);
    words.shrink_to(len + 64);
    words
}

fn allocate<T>(len: usize, with_room_for: fn(usize) -> Vec<T>) -> Vec<T> {
    #[cfg(all(feature = "huge-pages", target_os = "linux", target_arch = "x86_64"))]
    if let Some(vector) = super::huge_pages::allocate(len, with_room_for) {
        return vector;
    }
    with_room_for(len)
}
