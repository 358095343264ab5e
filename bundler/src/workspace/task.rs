//! A problem with everything decided: the command line outranks its settings, and those its judge's profile.

use super::cases::Cases;
use super::problem::Problem;
use crate::bundle::{Form, Layout, Request, Shake};
use crate::system::files::generated;
use crate::toolchain::crate_graph::Features;
use crate::workspace::settings::{Profile, Profiles, Settings, Year};
use anyhow::Result;
use std::time::SystemTime;

/// What the command line has decided.
#[derive(Clone, Default)]
pub struct Overrides {
    pub judge: Option<String>,
    pub edition: Option<Year>,
    pub minify: bool,
    pub shake: Option<Shake>,
    pub full_licenses: bool,
    pub features: Features,
}

pub struct Task<'a> {
    pub problem: &'a Problem,
    pub settings: Settings,
    pub profile: &'a Profile,
    pub profiles: &'a Profiles,
    overrides: Overrides,
    /// Before any source was read.
    pub(super) started: SystemTime,
}

impl<'a> Task<'a> {
    pub fn new(problem: &'a Problem, overrides: Overrides, profiles: &'a Profiles) -> Result<Self> {
        let settings = problem.settings()?;
        let profile = match &overrides.judge {
            Some(name) => profiles.named(name)?,
            None => settings.profile(profiles)?,
        };
        Ok(Self {
            problem,
            settings,
            profile,
            profiles,
            overrides,
            started: SystemTime::now(),
        })
    }

    pub fn request(&self, why: Option<String>) -> Request {
        let Self {
            problem,
            settings,
            profile,
            overrides,
            ..
        } = self;
        // The problem's edition is a choice among its own judge's.
        let chosen = settings
            .edition
            .filter(|_| overrides.judge.is_none() || profile.edition.is_none());
        // A default is for all judges, and some have only an older edition.
        let is_default = settings.inherited_from("edition").is_some();
        let chosen =
            chosen.filter(|&year| !is_default || profile.edition.is_none_or(|it| year <= it));
        let mut judge = profile.judge();
        judge.edition = overrides
            .edition
            .or(chosen)
            .map(Into::into)
            .or(judge.edition);
        Request {
            features: overrides.features.clone(),
            form: Form {
                shake: overrides.shake.unwrap_or(Shake::Names),
                layout: match overrides.minify || settings.minify {
                    true => Layout::Minified,
                    false => Layout::AsTyped,
                },
                features_off: Vec::new(),
            },
            full_licenses: overrides.full_licenses,
            why,
            ..Request::new(problem.manifest_path.clone(), problem.entry.clone(), judge)
        }
    }

    pub fn cases(&self) -> Cases {
        Cases::of(self.problem, &self.settings)
    }

    /// So that no bundle of an older text is handed in.
    pub fn discard_bundle(&self) -> Result<()> {
        (self.problem.output.as_deref()).map_or(Ok(()), generated::remove)
    }

    /// Writes the bundle where the problem keeps it. Returns whether a file changed.
    pub fn save(&self, bundle: &str) -> Result<bool> {
        self.problem
            .output
            .as_ref()
            .map_or(Ok(false), |path| generated::write(path, bundle))
    }
}
