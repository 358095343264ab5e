//! A trait method's default body lives only while some live impl relies on it.

use super::{Cause, Marker};
use crate::pipeline::program::{ItemId, ItemKind};

impl Marker<'_> {
    /// `item`, which has just become live, may be a trait's method or an impl.
    pub(super) fn keep_default_bodies(&mut self, item: ItemId) {
        let program = self.program;
        let (methods, impls) = match program[item].container {
            Some(declaration) => (vec![item], self.members.impls_of(declaration)),
            None => (self.members.declared_for(item), vec![item]),
        };
        for method in methods
            .into_iter()
            .filter(|&it| self.live.contains(it))
            .collect::<Vec<ItemId>>()
        {
            let Some(&body) = program[method]
                .children
                .iter()
                .find(|&&it| matches!(program[it].kind, ItemKind::DefaultBody))
            else {
                continue;
            };
            let relies = |&&it: &&ItemId| {
                self.live.contains(it)
                    && !self
                        .members
                        .always_defines(program, it, program[method].name)
            };
            match impls.iter().find(relies) {
                Some(&user) => self.mark(body, Cause::Link("is not overridden in", user)),
                None if self.has_unseen_code => self.mark(body, Cause::Link("is part of", method)),
                None => {}
            }
        }
    }
}
