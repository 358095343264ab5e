//! `cargo xtask`: the project's benchmarks, and its checks with other compilers and systems. Linux only.

mod bench;
mod checks;
mod conda;
mod project;
mod windows;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Install the committed tool from git and from its package, and use it with the sources gone
    Install {
        #[arg(default_values = ["git", "package"])]
        origins: Vec<checks::install::Origin>,
    },
    /// Build the library and run the Luogu and CSES bundles with rustc 1.75
    OldCompiler,
    /// Run the bundles on Windows (wine) and ARM (qemu), and type-check the tool for Windows and macOS
    OtherSystems,
    /// Build the tool for Windows, and play a contest with it under wine
    Windows,
    /// Print the tables of the manual
    #[command(subcommand)]
    Bench(bench::Benchmark),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Install { origins } => origins.into_iter().try_for_each(checks::install::run),
        Task::OldCompiler => checks::old_compiler::run(),
        Task::OtherSystems => checks::other_systems::run(),
        Task::Windows => windows::contest::run(),
        Task::Bench(benchmark) => benchmark.run(),
    }
}
