//! The printed bundle, as the searches for hazards see it.

use super::cfgs::JudgeCfgs;
use crate::bundle::editions::counters;
use crate::bundle::emit::Output;
use crate::bundle::program::Program;
use crate::bundle::shake::Liveness;
use crate::bundle::sources::Origin;
use rustc_hash::FxHashMap;

pub struct Emitted<'a> {
    pub program: &'a Program,
    pub live: &'a Liveness,
    pub output: &'a Output,
    /// Where each printed token is.
    pub offsets: FxHashMap<Origin, usize>,
    pub cfgs: JudgeCfgs,
}

impl Emitted<'_> {
    /// The printed tokens of the user's crates.
    pub fn own_words(&self) -> impl Iterator<Item = &str> {
        let program = self.program;
        let own = (self.output.origins()).filter(|&it| program.graph[program.author(it)].is_local);
        own.map(|it| program.sources.spelled(it))
    }

    /// Whether the user's code can tell how many owners an `Rc` has, outside destructors.
    pub fn counts_owners(&self) -> bool {
        counters(self.own_words()).any(|is_in_drop| !is_in_drop)
    }
}
