//! The flags that several commands have.

use crate::bundle::Shake;
use crate::toolchain::crate_graph::Features;
use crate::workspace::Problem;
use crate::workspace::settings::{Megabytes, Profiles, Seconds, Settings, Tolerance, Year};
use crate::workspace::task::{Overrides, Task};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
#[command(next_help_heading = "Target")]
pub struct Target {
    /// The judge to bundle for [default: the problem's]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// The bundle's edition [default: the judge's, else the newest in the crate graph]
    #[arg(long, value_parser = PossibleValuesParser::new(["2021", "2024"]).try_map(|year| year.parse::<Year>()))]
    edition: Option<Year>,
    /// Make the bundle smaller and unreadable; some judges forbid that
    #[arg(long)]
    minify: bool,
    /// Keep only the code that rustc instantiates, even if the bundle fits without that
    #[arg(long, conflicts_with = "no_shake")]
    tight: bool,
    /// Keep unused items
    #[arg(long)]
    no_shake: bool,
    /// Add the whole licence texts of inlined crates
    #[arg(long)]
    full_licenses: bool,
    /// Turn on these features of the package, as in Cargo
    #[arg(long, short = 'F', value_name = "LIST")]
    features: Vec<String>,
    /// Turn off the package's default features, as in Cargo
    #[arg(long)]
    no_default_features: bool,
}

impl Target {
    /// So that a wrong `--judge` is reported once, not for each problem.
    pub fn profiles_for(&self, problems: &[Problem]) -> Result<Profiles> {
        let folder = problems
            .first()
            .and_then(|problem| problem.manifest_path.parent());
        let profiles = Profiles::load(folder.unwrap_or(".".as_ref()))?;
        if let Some(name) = &self.judge {
            profiles.named(name)?;
        }
        Ok(profiles)
    }

    pub fn task<'a>(&self, problem: &'a Problem, profiles: &'a Profiles) -> Result<Task<'a>> {
        let overrides = Overrides {
            judge: self.judge.clone(),
            edition: self.edition,
            minify: self.minify,
            shake: match (self.no_shake, self.tight) {
                (true, _) => Some(Shake::Off),
                (false, true) => Some(Shake::Tight),
                (false, false) => None,
            },
            full_licenses: self.full_licenses,
            features: Features {
                named: self.features.clone(),
                no_default: self.no_default_features,
            },
        };
        Task::new(problem, overrides, profiles)
    }
}

/// The flags that choose a build, where any will do.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct BuildOptions {
    /// Build without the judge's marker, so that local debugging code runs
    #[arg(long)]
    pub local: bool,
    /// Always use the judge's exact build, never a quick one
    #[arg(long)]
    pub exact: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// CPU time for one case [default: the problem's, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Peak memory for one case [default: the problem's, else 1024]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,
    /// Add overflow checks, debug assertions and a backtrace
    #[arg(long)]
    debug: bool,
}

impl RunOptions {
    pub fn apply(&self, settings: &mut Settings) {
        settings.time_limit = self.time_limit.or(settings.time_limit);
        settings.memory_limit = self.memory_limit.or(settings.memory_limit);
        settings.debug |= self.debug;
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Comparing")]
pub struct CompareOptions {
    /// Accept a number with this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "E")]
    float_tolerance: Option<Tolerance>,
    /// Accept letters in either case
    #[arg(long)]
    ignore_case: bool,
}

impl CompareOptions {
    pub fn apply(&self, settings: &mut Settings) {
        settings.float_tolerance = self.float_tolerance.or(settings.float_tolerance);
        if self.ignore_case {
            settings.ignore_case = Some(true);
        }
    }
}
