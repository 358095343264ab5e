//! The `cfg` options of a target, as rustc prints them.

use super::cache;
use super::installation::Toolchain;
use super::judge::Judge;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Debug, Serialize, Deserialize)]
pub struct Platform {
    /// Spelled as `unix` or `target_os="linux"`. They include what the judge's flags set.
    pub options: BTreeSet<String>,
    std_folder: PathBuf,
}

impl Platform {
    /// Without a triple, this machine. rustc can answer without the target's standard library.
    pub fn of(toolchain: &Toolchain, judge: &Judge, triple: Option<&str>) -> Result<Self> {
        let mut rustc = toolchain.rustc(judge);
        rustc.args(["--print=target-libdir", "--print=cfg"]);
        rustc.args(triple.map(|it| format!("--target={it}")));
        cache::recall("platform", &rustc, || {
            let report = rustc.run()?;
            let mut lines = report.stdout.lines();
            let folder = lines
                .next()
                .filter(|_| report.has_compiled)
                .with_context(|| {
                    let triple = triple.unwrap_or(&toolchain.host);
                    format!("rustc does not know the judge's target `{triple}`")
                })?;
            Ok(Self {
                std_folder: folder.into(),
                options: lines.map(str::to_owned).collect(),
            })
        })
    }

    pub fn has_std(&self) -> bool {
        self.std_folder.is_dir()
    }
}

/// The options of the judge's platform and of this machine, before any flag.
#[derive(Debug)]
pub struct TargetCfgs([Platform; 2]);

impl TargetCfgs {
    pub(super) fn of(toolchain: &Toolchain, triple: &str) -> Result<Self> {
        let of = |triple| Platform::of(toolchain, &Judge::default(), triple);
        Ok(Self([of(Some(triple))?, of(None)?]))
    }

    /// `None` for an option that the platform does not decide. One on which the judge and this
    /// machine differ stays open too, since the bundle is tested here.
    pub fn decide(&self, name: &str, value: Option<&str>, judge_flags: &[String]) -> Option<bool> {
        let option = value.map_or_else(|| name.to_owned(), |value| format!("{name}={value:?}"));
        let [there, here] = self.0.each_ref().map(|it| it.options.contains(&option));
        let is_in_flags = |text: &str| judge_flags.iter().any(|flag| flag.contains(text));
        let is_fixed = match name {
            // A judge may add any feature, but takes one away only by name.
            "target_feature" => there && !is_in_flags(&format!("-{}", value?)),
            "panic" => !is_in_flags("panic"),
            _ => matches!(name, "unix" | "windows") || name.starts_with("target_"),
        };
        (is_fixed && there == here).then_some(there)
    }
}
