//! Reads crates into a [`Program`], loading files and expanding macros as it meets them.
//!
//! Expansion and name resolution need each other, so this stage drives both to a fixed point.

mod attribute_macros;
mod attributes;
mod built_in;
mod code;
mod collector;
mod context;
mod crate_attributes;
mod definitions;
mod derives;
mod directory;
mod eager;
mod files;
mod imports;
mod invocations;
mod items;
mod jobs;
mod linkage;
pub mod lints;
mod modules;
mod pending;
mod tasks;

use super::editions::Migrator;
use super::expand::procedural::Expander;
use super::program::Program;
use crate::toolchain::crate_graph::CrateGraph;
use anyhow::Result;
use collector::Session;
use rustc_hash::FxHashSet;
use std::sync::Arc;

pub fn collect(graph: Arc<CrateGraph>) -> Result<Program> {
    let program = Program::new(graph.clone());
    let graph = &*graph;
    let edition = graph.edition();
    let mut session = Session {
        program,
        graph,
        edition,
        migrator: Migrator::new(graph, edition),
        expander: Expander::new(graph, edition),
        expansions: 0,
        escaped: FxHashSet::default(),
        unstable_features: FxHashSet::default(),
    };
    session.collect_crate(graph.root)?;
    session.program.inputs.extend(session.expander.inputs());
    Ok(session.program)
}
