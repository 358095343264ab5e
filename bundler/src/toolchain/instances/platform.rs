//! What rustc knows of a target.

use crate::toolchain::cache;
use crate::toolchain::crate_graph::{CrateGraph, output_of};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Platform {
    /// Its `cfg` options in a release build.
    pub options: BTreeSet<String>,
    std_folder: PathBuf,
}

impl Platform {
    /// Without a triple, this machine. `None` if this rustc does not know the triple.
    pub fn of(graph: &CrateGraph, triple: Option<&str>) -> Result<Option<Self>> {
        const TOPIC: &str = "platform";
        let key = cache::key(&(graph[graph.root].identity, triple));
        if let Some(known) = cache::load(TOPIC, key) {
            return Ok(Some(known));
        }
        let mut rustc = graph.rustc();
        rustc.args(["-O", "--print=target-libdir", "--print=cfg"]);
        let said = output_of(rustc.args(triple.map(|it| format!("--target={it}"))))?;
        let printed = String::from_utf8_lossy(&said.stdout);
        let mut lines = printed.lines().filter(|_| said.status.success());
        let found = lines.next().map(|folder| Self {
            std_folder: folder.into(),
            options: lines.map(str::to_owned).collect(),
        });
        Ok(found.inspect(|it| cache::store(TOPIC, key, it)))
    }

    pub fn has_std(&self) -> bool {
        self.std_folder.is_dir()
    }
}
