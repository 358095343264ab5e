//! Windows programs, built and run on Linux.

pub mod contest;
pub mod wine;
