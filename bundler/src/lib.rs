//! The `cargo ladder` command. Its interface is the command line: see the README.
#![allow(dead_code)]

mod cache;
mod commands;
mod pipeline;

pub use commands::run;
