//! The benchmarks. Each prints tables in Markdown, as the manual has them.

mod bundling;
mod crates;
mod fitting;
mod growth;
mod judging;
mod lab;
mod library;
mod table;

use anyhow::Result;
use lab::Lab;

#[derive(clap::Subcommand)]
pub enum Benchmark {
    /// Sizes of bundles, beside cargo-equip's
    Sizes,
    /// From an edit to a bundle, beside rustc and cargo-equip
    Bundling,
    /// Time and memory for a tenfold library and a tenfold workspace
    Growth,
    /// From an edit to a verdict, beside rustc and a shell loop
    Judging,
    /// What fitting a judge's limit costs, beside rustc
    Fitting,
    /// Bundle a program on each of AtCoder's crates, and compare its output with Cargo's build
    Crates(crates::Arguments),
    /// The library's programs and calls, beside its peers
    Library(library::Arguments),
}

impl Benchmark {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Sizes => bundling::sizes(&Lab::new()?),
            Self::Bundling => bundling::speed(&Lab::new()?),
            Self::Growth => growth::run(&Lab::new()?),
            Self::Judging => judging::run(&Lab::new()?),
            Self::Fitting => fitting::run(&Lab::new()?),
            Self::Crates(arguments) => crates::run(&Lab::new()?, &arguments),
            Self::Library(arguments) => library::run(&arguments),
        }
    }
}
