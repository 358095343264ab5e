//! The `cargo ladder` command. Its interface is the command line: see the README.
#![allow(dead_code)]

mod cache;
mod commands;
mod files;
mod pipeline;
mod terminal;

pub use commands::run;
