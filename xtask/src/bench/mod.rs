//! The benchmarks. Each prints tables in Markdown, as the manual has them.

mod bundling;
mod crates;
mod fitting;
mod growth;
mod judging;
mod lab;
mod table;

use crate::project::shell;
use anyhow::Result;
use lab::Lab;
use xshell::cmd;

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
    /// Convolution beside its peers
    Convolution { tables: Vec<String> },
    /// Series and polynomials beside textbook versions
    Series { tables: Vec<String> },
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
            Self::Convolution { tables } => package("convolution", &tables),
            Self::Series { tables } => package("series", &tables),
        }
    }
}

/// These link the library and its peers, so they are optimised packages of their own.
fn package(name: &str, tables: &[String]) -> Result<()> {
    let shell = shell()?;
    let manifest = format!("benchmarks/{name}/Cargo.toml");
    Ok(cmd!(
        shell,
        "cargo run --quiet --release --manifest-path {manifest} -- {tables...}"
    )
    .run()?)
}
