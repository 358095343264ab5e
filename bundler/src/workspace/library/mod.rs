//! A workspace's copy of the library: what `init` writes, and how `update` merges a newer one into it.

mod conflicts;
mod items;
mod journal;
mod manifest;
mod moves;
mod outline;
mod plan;
mod release;
mod update;

pub use plan::{Change, Step};
pub use release::Release;
pub use update::{Outcome, Update};
