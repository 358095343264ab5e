//! The code that rustc is asked about: what names alone would keep of the dependencies.

use super::conditional::Conditional;
use crate::bundle::program::{ItemId, ItemKind, Program};
use crate::bundle::rewrite::{Expand, Selection, choose_calls, share_stubs};
use crate::bundle::shake::{Graph, Marker, Node, Withheld};
use rustc_hash::FxHashMap;

pub struct Subject<'a> {
    pub program: &'a Program,
    pub graph: &'a Graph<'a>,
    /// With every macro call expanded that can be, so that each function has a text of its own.
    pub by_names: Selection,
    /// Those that have a text of their own. Their positions here outlast edits of the solution.
    pub items: Vec<ItemId>,
    numbers: FxHashMap<ItemId, u32>,
    /// Of the solution too.
    pub conditionals: Vec<Conditional>,
}

impl<'a> Subject<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Self {
        let program = graph.program;
        let nothing = Withheld::default();
        let by_names = choose_calls(Marker::from_solution(graph, &nothing), Expand::Always);
        let live = || program.item_ids().filter(|&it| by_names.live.contains(it));
        let is_hidden = |it: ItemId| {
            by_names.typed_calls.contains(&it) || matches!(program[it].kind, ItemKind::Opaque)
        };
        let items: Vec<ItemId> = live()
            .filter(|&it| !program.is_solution(program[it].krate))
            .filter(|&it| !program.ancestors(it).any(is_hidden))
            .collect();
        Self {
            program,
            graph,
            numbers: items.iter().copied().zip(0..).collect(),
            items,
            conditionals: (live().filter_map(|it| Conditional::of(program, it))).collect(),
            by_names,
        }
    }

    pub fn number(&self, item: ItemId) -> Option<u32> {
        self.numbers.get(&item).copied()
    }

    pub fn item(&self, number: u32) -> Option<ItemId> {
        self.items.get(number as usize).copied()
    }

    pub fn select(&self, withheld: &Withheld, expand: Expand) -> Selection {
        self.select_with(&[], withheld, expand)
    }

    fn select_with(&self, roots: &[ItemId], withheld: &Withheld, expand: Expand) -> Selection {
        // The program compiles without these, so fewer rivals are no reason to bring one back.
        let impls = self.graph.members.headers.keys();
        let dead = impls.filter(|&&it| !self.by_names.live.contains(it));
        let mut all = withheld.clone();
        all.extend(dead.map(|&it| Node::Item(it)));
        let mut marker = Marker::from_solution(self.graph, &all);
        for &root in roots {
            marker.keep_as_root(root, "it has an instance");
        }
        marker.settle();
        choose_calls(marker, expand)
    }

    /// What goes into the bundle.
    pub fn result(&self, withheld: &Withheld) -> Selection {
        // No proof follows, so even the impls that are dead once calls are expanded must stay.
        if withheld.is_empty() {
            let marker = Marker::from_solution(self.graph, withheld);
            return choose_calls(marker, Expand::WhereShorter);
        }
        let mut selection = self.select(withheld, Expand::WhereWasteful);
        // Without deletions it is the last resort, which takes no risk.
        if withheld.iter().any(|it| matches!(it, Node::Item(_))) {
            share_stubs(self.graph, &mut selection);
        }
        selection
    }

    /// With every signature that names keep, so that inference cannot change.
    pub fn with_stubs(&self, withheld: &Withheld) -> Selection {
        self.select(&bodies_among(withheld), Expand::Always)
    }
}

pub fn bodies_among(withheld: &Withheld) -> Withheld {
    let nodes = withheld.iter().copied();
    nodes.filter(|it| matches!(it, Node::Body(_))).collect()
}
