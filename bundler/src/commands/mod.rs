//! The command line: one file a command.

mod bundle;

use crate::terminal;
use clap::{Parser, Subcommand};
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "cargo-ladder", bin_name = "cargo ladder", version, about)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Bundle(bundle::Arguments),
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    // Cargo passes the subcommand's own name on.
    if words.get(1).is_some_and(|word| word == "ladder") {
        words.remove(1);
    }
    let outcome = match CommandLine::parse_from(words).command {
        Command::Bundle(arguments) => bundle::run(&arguments),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        terminal::error(&error);
        2
    }))
}
