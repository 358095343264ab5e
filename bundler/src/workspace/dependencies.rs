//! Adds crates to a package, as a judge has them.

use super::root::Workspace;
use super::settings::Profile;
use crate::system::files::atomic::{self, Durability};
use crate::toolchain::{JudgeCrate, announced, output_of};
use anyhow::{Context, Result, ensure};
use semver::VersionReq;
use std::path::Path;
use std::process::Command;

/// A crate to add.
pub struct Dependency<'a> {
    /// `NAME` or `NAME@VERSION`.
    pub typed: &'a str,
    /// As the judge has it, if it does.
    pub provided: Option<JudgeCrate>,
}

impl<'a> Dependency<'a> {
    pub fn new(typed: &'a str, judge: &Profile) -> Self {
        let plain = |name: &str| name.to_lowercase().replace('_', "-");
        let name = plain(typed.split('@').next().unwrap_or_default());
        let mut crates = judge.judge().crates.into_iter();
        let provided = crates.find(|it| plain(&it.package) == name);
        Self { typed, provided }
    }

    fn add_to(&self, manifest: &Path) -> Result<()> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["add", "--quiet", "--color=never", "--manifest-path"]);
        cargo.arg(manifest).current_dir(manifest.with_file_name(""));
        let typed = self.typed;
        if let Some(JudgeCrate {
            package,
            version,
            features,
        }) = &self.provided
        {
            let wanted = typed.split_once('@').map(|it| VersionReq::parse(it.1));
            ensure!(
                wanted.is_none_or(|it| it.is_ok_and(|it| it.matches(version))),
                "the judge has {package} {version}, not `{typed}`: for another version, use `cargo add`"
            );
            cargo.args(features.iter().map(|it| format!("--features={it}")));
            cargo.args(["--", &format!("{package}@={version}")]);
        } else {
            cargo.args(["--", typed]);
        }
        let output = announced("Adding", typed, || output_of(&mut cargo))?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{}",
            said.trim_start_matches("error: ")
        );
        Ok(())
    }
}

/// Has Cargo add all of them, or none.
pub fn add(manifest: &Path, dependencies: &[Dependency]) -> Result<()> {
    // `listen` may be adding a target to the same file.
    let _lock = Workspace::find().ok().map(|it| it.lock()).transpose()?;
    let before = fs_err::read(manifest)?;
    let added = dependencies.iter().try_for_each(|it| it.add_to(manifest));
    if added.is_err() && fs_err::read(manifest)? != before {
        atomic::replace(manifest, &before, Durability::Precious)?;
    }
    added.context("nothing was added")
}
