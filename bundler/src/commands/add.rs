//! `add`: adds crates, in the versions that a judge has.

use super::status::Status;
use crate::system::terminal::{self, harmless, shown};
use crate::workspace::dependencies::{self, Dependency};
use crate::workspace::settings::Profiles;
use crate::workspace::{self, Package};
use anyhow::Result;

/// Add crates to the solutions, with the judge's version and features if it has them
#[derive(clap::Args)]
#[command(after_help = "\
A crate that the judge has stays out of the bundle, but only in the judge's own version.

Examples:
  cargo ladder add proconio itertools --judge atcoder
  cargo ladder add rustc-hash")]
pub struct Arguments {
    /// A name, or NAME@VERSION
    #[arg(value_name = "CRATE", required = true)]
    crates: Vec<String>,
    /// [default: that of the problem you are in, else of the one imported last]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let manifest = Package::find()?.manifest_to_edit();
    let profiles = Profiles::load(&manifest.with_file_name(""))?;
    let judge = match (&arguments.judge, workspace::at_hand()) {
        (Some(name), _) => profiles.named(name)?,
        (None, Some(problem)) => problem.settings()?.profile(&profiles)?,
        (None, None) => profiles.generic(),
    };
    let crates = arguments.crates.iter();
    let mut wanted: Vec<_> = crates.map(|it| Dependency::new(it, judge)).collect();
    if arguments.judge.is_none() {
        // A version that is asked for outranks a judge that is only assumed.
        let versioned = wanted.iter_mut().filter(|it| it.typed.contains('@'));
        versioned.for_each(|it| it.provided = None);
    }
    dependencies::add(&manifest, &wanted)?;
    for Dependency { typed, provided } in wanted {
        let (name, manifest) = (harmless(typed), shown(&manifest));
        if let Some(it) = provided {
            let (package, version, judge) = (it.package, it.version, &judge.name);
            terminal::status(
                "Added",
                format_args!("{package} {version} to {manifest}, as {judge} has it"),
            );
            continue;
        }
        terminal::status(
            "Added",
            format_args!("{name} to {manifest}; bundles will hold the code that they use of it"),
        );
        let mut judges = profiles.all().filter(|_| arguments.judge.is_none());
        if let Some(other) = judges.find(|it| Dependency::new(typed, it).provided.is_some()) {
            let other = &other.name;
            terminal::diagnostic(format_args!(
                "  {other} has this crate. For its version, add `--judge {other}`."
            ));
        }
    }
    Ok(Status::Success)
}
