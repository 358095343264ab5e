//! The crates that a program is built from, as Cargo's release build sees them.

mod builds;
mod cargo_builds;
mod compilation;
mod crates;
mod graph;
mod packages;
mod platforms;
mod programs;
mod provided;
mod query;
mod rebuilds;
mod resolution;
mod script_output;
mod settings;
mod tree;

pub use super::edition::Edition;
pub use super::paths::normalized;
pub use super::platform::TargetCfgs;
pub use builds::read_dep_info;
pub use compilation::{Compilation, provided_arguments};
pub use crates::{Crate, CrateId};
pub use graph::CrateGraph;
pub use query::{Entry, Features, Query};
