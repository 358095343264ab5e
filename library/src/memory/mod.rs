//! Memory for the kernels: large allocations, aligned buffers, and casts between plain types.

mod allocation;
mod buffer;
#[cfg(all(feature = "huge-pages", target_os = "linux", target_arch = "x86_64"))]
mod huge_pages;
mod plain;
#[cfg(feature = "vector-kernels")]
mod prefetch;
#[cfg(feature = "vector-kernels")]
mod slots;
#[cfg(feature = "tuning")]
mod spare;

pub use allocation::{reserved, zeroed};
pub use buffer::Buffer;
pub use plain::{cast, cast_mut, Plain};
#[cfg(feature = "vector-kernels")]
pub use {
    allocation::trimmed,
    prefetch::{prefetch, prefetch_before},
    slots::initialize,
};
