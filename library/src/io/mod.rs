//! Fast input and output.

pub(crate) mod decimal;
mod digits;
#[cfg(all(target_arch = "x86_64", feature = "vector-io"))]
mod format;
mod integer;
mod macros;
#[cfg(all(target_arch = "x86_64", feature = "vector-io", feature = "avx512"))]
#[clippy::msrv = "1.89"]
mod permutes;
mod readable;
mod reader;
#[cfg(all(target_arch = "x86_64", feature = "vector-io"))]
mod scan;
mod stream;
mod tokens;
mod writable;
mod writer;

pub use macros::{print, print_fmt, println};
pub use readable::Readable;
pub use stream::Io;
pub use writable::Writable;
