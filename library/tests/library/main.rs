//! The library against naive versions of itself, as one test program.

mod bigint;
mod binomial;
mod bit_matrix;
mod combinatorics;
mod convolution;
mod counting;
mod doctests;
mod games;
mod grundy;
mod input;
mod joined_indices;
mod local;
mod matrix;
mod modint;
mod nimber;
mod number_theory;
mod output;
mod random;
mod reader_fuzz;
mod samples;
mod series;
mod sums;
mod support;
mod transform;
mod variants;
