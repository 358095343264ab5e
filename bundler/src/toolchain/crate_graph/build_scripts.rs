//! Runs the build script of a published crate, once that crate is read.

use super::crates::CrateId;
use super::graph::CrateGraph;
use crate::toolchain::cache::{self, Inputs};
use crate::toolchain::fault::in_setup;
use anyhow::Result;
use std::time::SystemTime;

impl CrateGraph {
    /// Completes a published crate with its script's cfgs, variables and libraries. A manifest may
    /// list dozens of crates that a solution never names, so this waits until the crate is read.
    pub fn run_build_script(&self, id: CrateId) -> Result<()> {
        let krate = &self[id];
        if krate.is_local || !krate.has_build_script() || self.completed[id.0].get().is_some() {
            return Ok(());
        }
        let key = cache::key(&(krate.identity, self.resolution.build_settings));
        let script = match cache::load_current("script-output", key) {
            Some((_, script)) => script,
            None => {
                let started = SystemTime::now();
                let (_, build) = self.build("check", &[id]).map_err(in_setup)?;
                let script = build.script_of(krate).map_err(in_setup)?.clone();
                let inputs = Inputs::record(started, script.inputs(krate));
                cache::store("script-output", key, &(inputs, &script));
                script
            }
        };
        let mut completed = krate.clone();
        script.describe(&mut completed);
        self.completed[id.0].get_or_init(|| completed);
        Ok(())
    }
}
