//! The library's times. The package in `benchmarks/` holds what must be optimised: calls of the library,
//! its peers, and the largest cases. All turns, ratios and tables are made here.

mod calls;
mod programs;

use super::{lab::Lab, table::Table};
use crate::project::{repository, shell, target_folder};
use anyhow::Result;
use xshell::cmd;

const PAGE: &str = "docs/speed.md";

#[derive(clap::Args)]
pub struct Arguments {
    /// Which tables to make [default: all]
    parts: Vec<Part>,
    /// Of the programs, time only those whose names contain this
    #[arg(long, value_name = "WORD", conflicts_with = "write")]
    only: Vec<String>,
    /// Also put the tables into docs/speed.md
    #[arg(long)]
    write: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    Programs,
    Products,
    Series,
    Coins,
    Io,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (shell, target) = (shell()?, target_folder().join("benchmarks"));
    cmd!(
        shell,
        "cargo build --quiet --release --manifest-path benchmarks/Cargo.toml --target-dir {target}"
    )
    .quiet()
    .run()?;
    let subjects = target.join("release/benchmarks");
    let parts = match &arguments.parts[..] {
        [] => clap::ValueEnum::value_variants(),
        parts => parts,
    };
    for part in parts {
        let tables: Vec<Table> = match part {
            Part::Programs => programs::tables(&Lab::new()?, &subjects, &arguments.only)?,
            Part::Products => vec![calls::peers(&subjects)?, calls::methods(&subjects)?],
            Part::Series => vec![calls::series(&subjects)?],
            Part::Coins => vec![calls::coins(&subjects)?],
            Part::Io => vec![calls::io(&subjects)?],
        };
        for table in tables {
            println!("{table}");
            if arguments.write {
                table.replace_in(&repository().join(PAGE))?;
            }
        }
    }
    Ok(())
}

/// Three significant digits and a unit.
fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..1e-6 => (seconds * 1e9, "ns"),
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$} {unit}")
}
