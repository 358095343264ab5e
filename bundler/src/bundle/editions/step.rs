//! The way from a crate's edition to the bundle's.

use crate::toolchain::crate_graph::Edition;

#[derive(Clone, Copy, Debug, Hash)]
pub struct Step {
    pub from: Edition,
    pub to: Edition,
}

impl Step {
    /// Whether what changed in `edition` lies on the way up.
    pub fn lifts_into(self, edition: Edition) -> bool {
        self.from < edition && edition <= self.to
    }

    pub fn lowers(self) -> bool {
        self.to < self.from
    }
}
