//! The `cfg` options that a judge's platform decides.

use super::toolchain::{Toolchain, stdout_of};
use crate::toolchain::cache;
use anyhow::{Context, Result};
use std::collections::BTreeSet;

/// What `rustc --print cfg` says, one option a line, for the judge and for this machine.
#[derive(Debug)]
pub struct TargetCfgs([BTreeSet<String>; 2]);

impl TargetCfgs {
    pub(super) fn of(toolchain: &Toolchain, triple: &str) -> Result<Self> {
        Ok(Self([
            options(toolchain, triple)?,
            options(toolchain, &toolchain.host)?,
        ]))
    }

    /// `None` for an option that the platform does not decide. One on which the judge and this
    /// machine differ stays open too, since the bundle is tested here.
    pub fn decide(&self, name: &str, value: Option<&str>, judge_flags: &[String]) -> Option<bool> {
        let option = value.map_or_else(|| name.to_owned(), |value| format!("{name}={value:?}"));
        let [there, here] = self.0.each_ref().map(|it| it.contains(&option));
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

/// rustc knows these without the target's standard library.
fn options(toolchain: &Toolchain, triple: &str) -> Result<BTreeSet<String>> {
    const CACHE_KIND: &str = "cfgs";
    let key = cache::key(&(toolchain.identity, triple));
    if let Some(options) = cache::load(CACHE_KIND, key) {
        return Ok(options);
    }
    let mut rustc = toolchain.rustc();
    let printed = stdout_of(rustc.arg("--print=cfg").arg(format!("--target={triple}")))
        .with_context(|| format!("rustc does not know the judge's target `{triple}`"))?;
    let options = printed.lines().map(str::to_owned).collect();
    cache::store(CACHE_KIND, key, &options);
    Ok(options)
}
