//! The library against naive versions of itself, as one test program.

mod binomial;
mod combinatorics;
mod convolution;
mod counting;
mod doctests;
mod games;
mod grundy;
mod input;
mod local;
mod modint;
mod number_theory;
mod output;
mod random;
mod reader_fuzz;
mod released;
mod series;
mod support;
mod transform;
mod variants;
