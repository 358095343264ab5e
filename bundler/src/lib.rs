//! The `cargo ladder` command. Its interface is the command line: see the README.

// Six rooms, from the top. Each uses only those below it.
mod commands;

mod judge;

mod workspace;

mod bundle;

mod toolchain;

mod system;

pub use commands::run;
