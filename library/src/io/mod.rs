//! Fast input and output.

mod decimal;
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

pub use macros::print_fmt;
pub use readable::Readable;
pub use stream::Io;
pub use writable::Writable;
pub(crate) use {decimal::nine_digits, digits::value_of};

/// As std's `print!`, into the buffer of [`Io::new`](crate::io::Io::new). So it keeps its order
/// with `Io`, and makes no system call for each line. O(1) a byte.
///
/// ```
/// use library::io::{print, Io};
///
/// print!("Case #{}: ", 1);
/// Io::new().print([2, 3]); // Case #1: 2 3
/// ```
#[doc(inline)]
pub use crate::__print as print;

/// [`print!`] and a line end.
///
/// ```
/// use library::io::println;
///
/// println!("{:.1}", 2.5);
/// ```
#[doc(inline)]
pub use crate::__println as println;
