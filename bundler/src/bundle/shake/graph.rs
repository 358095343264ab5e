//! The graph of references. Marking it several times resolves each name once.

use super::inference;
use super::members::Members;
use super::node::{Edge, Node};
use super::references::References;
use super::rules::Rules;
use crate::bundle::program::{ItemId, Program};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

pub struct Graph<'a> {
    pub program: &'a Program,
    pub members: Rc<Members>,
    pub(super) rules: Rules,
    references: References<'a>,
    /// Most of a large crate is never reached, so a node's edges are found when first asked for.
    edges: RefCell<FxHashMap<Node, Rc<[Edge]>>>,
}

impl<'a> Graph<'a> {
    pub fn new(program: &'a Program) -> Self {
        let members = Rc::new(Members::index(program));
        Self {
            program,
            rules: Rules::new(program, &members),
            references: References::new(program, members.clone()),
            members,
            edges: RefCell::default(),
        }
    }

    pub fn edges(&self, node: Node) -> Rc<[Edge]> {
        let mut known = self.edges.borrow_mut();
        let found = || self.references.of(node).into();
        known.entry(node).or_insert_with(found).clone()
    }

    /// The dead impls that inference may still choose, each with the item that it would serve.
    pub(super) fn inferable_impls(&self, is_live: &dyn Fn(Node) -> bool) -> Vec<(ItemId, ItemId)> {
        inference::inferable_impls(self.program, &self.members, is_live)
    }
}
