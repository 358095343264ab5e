//! The library against naive versions of itself, as one test program.

mod binomial;
mod convolution;
mod counting;
mod games;
mod input;
mod modint;
mod output;
mod reader_fuzz;
mod support;
