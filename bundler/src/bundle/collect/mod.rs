//! Reads crates into a [`Program`], loading files and expanding macros as it meets them.
//!
//! Expansion and name resolution need each other. So a `walker` reads the code and leaves pending what
//! needs a name, a `collector` drives both to a fixed point, and a `builder` adds to the program.

mod annotations;
mod attributes;
mod builder;
mod built_in;
mod calls;
mod collector;
mod context;
mod crate_attributes;
mod declarations;
mod definitions;
mod directory;
mod eager;
mod files;
mod imports;
mod linkage;
pub mod lints;
mod paths;
mod procedural;
mod tasks;
mod textual_scope;
mod walker;

use super::program::Program;
use crate::toolchain::crate_graph::CrateGraph;
use crate::toolchain::lints::denied_by_default;
use anyhow::Result;
use collector::Collector;
use procedural::Expander;
use std::sync::Arc;

pub fn collect(graph: Arc<CrateGraph>) -> Result<Program> {
    let (mut program, mut expander) = (Program::new(graph.clone()), Expander::new(&graph));
    program.denied_lints = denied_by_default(&graph)?;
    Collector::read(&mut program, &graph, &mut expander, graph.root)?;
    program.inputs.extend(expander.host.inputs());
    Ok(program)
}
