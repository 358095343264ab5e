//! The library against naive versions of itself, as one test program.

mod binomial;
mod combinatorics;
mod convolution;
mod counting;
mod games;
mod input;
mod modint;
mod number_theory;
mod output;
mod random;
mod reader_fuzz;
mod series;
mod support;
mod transform;
