//! Memory for the kernels: large allocations, aligned buffers, and casts between plain types.

mod allocation;
mod buffer;
#[cfg(all(feature = "huge-pages", target_os = "linux", target_arch = "x86_64"))]
mod huge_pages;
mod plain;
#[cfg(feature = "huge-pages")]
mod spare;

pub use allocation::{reserved, trimmed, zeroed};
pub use buffer::Buffer;
pub use plain::{cast, cast_mut, initialize, Plain};
