//! Algorithms for programming contests, on std alone.
//!
//! A bundle holds only the items that its solution reaches, so importing costs nothing.
//!
//! ```
//! use library::{convolution::convolve, io::Io, modint::ModInt};
//!
//! // A solution calls `Io::new()`, for standard input and output.
//! let mut io = Io::over("2 3\n1 2\n1 2 1\n".as_bytes(), std::io::stdout());
//! let (n, m) = io.read();
//! let a: Vec<ModInt<998_244_353>> = io.read_vec(n);
//! let b = io.read_vec(m);
//! io.print(convolve(&a, &b)); // 1 4 5 2
//! ```

pub mod bigint;
pub mod binomial;
pub mod convolution;
pub mod counting;
pub mod games;
mod inverses;
pub mod io;
pub mod local;
pub mod matrix;
mod memory;
pub mod modint;
pub mod number_theory;
pub mod polynomial;
pub mod random;
pub mod recurrence;
pub mod series;
pub mod simd;
pub mod transform;

/// `io::print`. Under that name, `use library::*` would clash with std's.
#[doc(hidden)]
#[macro_export]
macro_rules! __print {
    ($($text:tt)*) => {
        $crate::io::print_fmt(::std::format_args!($($text)*), b"")
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __println {
    () => {
        $crate::__println!("")
    };
    ($($text:tt)*) => {
        $crate::io::print_fmt(::std::format_args!($($text)*), b"\n")
    };
}
