//! The result of marking.

use super::node::Node;
use crate::bundle::program::ItemId;
use rustc_hash::FxHashSet;

#[derive(Clone)]
pub struct Liveness {
    /// By item; `None` for a dead one.
    pub(super) causes: Vec<Option<Cause>>,
    /// What names lead to, but was withheld.
    pub(super) passed_over: FxHashSet<Node>,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Root(&'static str),
    /// How this item is related to another that was live before it.
    Link(&'static str, ItemId),
}

impl Liveness {
    pub fn contains(&self, item: ItemId) -> bool {
        self.causes[item.0 as usize].is_some()
    }

    /// Whether `item` is a live function whose body is not.
    pub fn is_stub(&self, item: ItemId) -> bool {
        self.passed_over.contains(&Node::Body(item))
    }
}
