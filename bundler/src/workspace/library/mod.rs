//! A workspace's copy of the library: what `init` writes, and how `update` merges a newer one into it.

mod check;
mod conflicts;
mod interrupted;
mod items;
mod location;
mod manifest;
mod moves;
mod outline;
mod plan;
mod release;
mod shipped;
mod snapshot;
mod swap;
mod update;

pub use plan::{Change, FilePlan};
pub use release::Release;
pub use update::{Update, UpdateEnd};
