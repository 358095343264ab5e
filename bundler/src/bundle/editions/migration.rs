//! The way from a crate's edition to the bundle's.

use crate::toolchain::crate_graph::{CrateGraph, CrateId, Edition};

#[derive(Clone, Copy, Debug, Hash)]
pub struct Migration {
    pub from: Edition,
    pub to: Edition,
}

impl Migration {
    pub fn of(graph: &CrateGraph, krate: CrateId) -> Self {
        let (from, to) = (graph[krate].edition, graph.edition());
        Self { from, to }
    }

    pub fn is_needed(self) -> bool {
        self.from != self.to
    }

    /// Whether what changed in `edition` lies on the way up.
    pub fn lifts_into(self, edition: Edition) -> bool {
        self.from < edition && edition <= self.to
    }

    pub fn lowers(self) -> bool {
        self.to < self.from
    }
}
