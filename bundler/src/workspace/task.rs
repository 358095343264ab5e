//! A problem with everything decided: the command line outranks its settings, and those its judge's profile.

use super::cases::Cases;
use super::problem::Problem;
use crate::bundle::{Layout, Request, Shake};
use crate::system::files::generated;
use crate::toolchain::crate_graph::Features;
use crate::workspace::settings::{Profile, Profiles, Settings, Year};
use anyhow::Result;

#[derive(clap::Args)]
#[command(next_help_heading = "Target")]
pub struct Target {
    /// The judge to bundle for [default: the problem's]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// The bundle's edition [default: the judge's, else the newest in the crate graph]
    #[arg(long)]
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
}

pub struct Task<'a> {
    pub problem: &'a Problem,
    pub settings: Settings,
    pub profile: &'a Profile,
    pub profiles: &'a Profiles,
    target: &'a Target,
}

impl<'a> Task<'a> {
    pub fn new(problem: &'a Problem, target: &'a Target, profiles: &'a Profiles) -> Result<Self> {
        let settings = problem.settings()?;
        let profile = match &target.judge {
            Some(name) => profiles.named(name)?,
            None => settings.profile(profiles)?,
        };
        Ok(Self {
            problem,
            settings,
            profile,
            profiles,
            target,
        })
    }

    pub fn request(&self, why: Option<String>) -> Request {
        let Self {
            problem,
            settings,
            profile,
            target,
            ..
        } = self;
        // The problem's edition is a choice among its own judge's.
        let chosen = settings
            .edition
            .filter(|_| target.judge.is_none() || profile.edition.is_none());
        let mut judge = profile.judge();
        judge.edition = target.edition.or(chosen).map(Into::into).or(judge.edition);
        Request {
            features: Features {
                named: target.features.clone(),
                no_default: target.no_default_features,
            },
            shake: match (target.no_shake, target.tight) {
                (true, _) => Shake::Off,
                (false, false) => Shake::Names,
                (false, true) => Shake::Tight,
            },
            layout: match target.minify || settings.minify {
                true => Layout::Minified,
                false => Layout::AsTyped,
            },
            full_licenses: target.full_licenses,
            why,
            ..Request::new(problem.manifest_path.clone(), problem.entry.clone(), judge)
        }
    }

    pub fn cases(&self) -> Result<Cases> {
        self.problem.cases()
    }

    /// Writes the bundle where the problem keeps it. Returns whether a file changed.
    pub fn save(&self, bundle: &str) -> Result<bool> {
        self.problem
            .output
            .as_ref()
            .map_or(Ok(false), |path| generated::write(path, bundle))
    }
}
