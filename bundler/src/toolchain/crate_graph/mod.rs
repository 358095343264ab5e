//! The crates that a program is built from, as Cargo's release build sees them.

mod build_scripts;
mod builds;
mod compilation;
mod crates;
mod graph;
mod ledger;
mod packages;
mod paths;
mod platforms;
mod preinstalled;
mod programs;
mod progress;
mod query;
mod resolution;
mod script_output;
mod settings;
mod target_cfgs;
mod toolchain;
mod tree;

pub use super::edition::Edition;
pub use builds::read_dep_info;
pub use compilation::Compilation;
pub use crates::{Crate, CrateId};
pub use graph::CrateGraph;
pub use paths::normalized;
pub use progress::announced;
pub use query::{Entry, Features, Query};
pub use target_cfgs::TargetCfgs;
pub use toolchain::{check_library, output_of, toolchain_fingerprint};
