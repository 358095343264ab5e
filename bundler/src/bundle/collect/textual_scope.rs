//! The `macro_rules` that are in scope by their place in the text.

use super::tasks::Call;
use crate::bundle::program::*;
use crate::bundle::resolve::textual_macros;
use crate::bundle::sources::Name;
use crate::toolchain::crate_graph::CrateId;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct TextualScope {
    /// The newest link in the chain of macros that are in scope where the crate is being read.
    pub newest: Option<usize>,
    /// Those of all the crate's macros.
    names: FxHashSet<Name>,
}

impl TextualScope {
    /// Returns the new link. Without a `definition`, it holds a place for macros that come later.
    pub fn extend(&mut self, program: &mut Program, definition: Option<ItemId>) -> usize {
        self.names.extend(definition.map(|it| program[it].name));
        program.macro_links.push(MacroLink {
            older: self.newest,
            item: definition,
        });
        *self.newest.insert(program.macro_links.len() - 1)
    }

    /// Goes back to the place that `link` holds.
    pub fn resume(&mut self, program: &Program, link: usize) {
        self.newest = program.macro_links[link].older;
    }

    /// Lets the code after the place of `link` see the macros that were defined since [`Self::resume`].
    pub fn suspend(&self, program: &mut Program, link: usize) {
        program.macro_links[link].older = self.newest;
    }

    pub fn may_hold(&self, name: Name) -> bool {
        self.names.contains(name)
    }

    /// The macros that `call` may mean, and whether one of them is sure to exist.
    pub fn candidates(&self, program: &Program, call: &Call) -> (Vec<ItemId>, bool) {
        let is_bare = call.path.anchor == Anchor::Lexical && call.path.segments.len() == 1;
        if is_bare && self.may_hold(call.name()) && local_inner_supplier(program, call).is_none() {
            textual_macros(program, self.newest, call.name(), call.item)
        } else {
            (Vec::new(), false)
        }
    }
}

/// The crate of the `local_inner_macros` macro in whose rules the call's name was written.
pub fn local_inner_supplier(program: &Program, call: &Call) -> Option<CrateId> {
    let needs = program
        .call_chain(call.path.source)
        .filter_map(|it| program[it].invocation())
        .flat_map(|it| &it.needs);
    let mut with_inner = needs.filter(|&&it| {
        program[it]
            .as_macro()
            .is_some_and(|it| it.has_local_inner_macros)
    });
    let holds_name = |item: &&ItemId| {
        let text = &program.tokens_of(**item)[program[**item].span.clone()];
        text.iter().any(|token| token.origin == call.origin)
    };
    with_inner.find(holds_name).map(|&item| program[item].krate)
}
