//! The `cargo ladder` command. Its interface is the command line: see the README.

mod cache;
mod clipboard;
mod commands;
mod companion;
mod compiler;
mod files;
#[cfg(test)]
mod fuzzing;
mod judge;
mod parallel;
mod pipeline;
mod sandbox;
mod settings;
mod system;
mod task;
mod terminal;
mod workspace;

pub use commands::run;
