//! The code that rustc is asked about: what names alone would keep.

use super::conditional::Conditional;
use crate::bundle::program::{ItemId, ItemKind, Program};
use crate::bundle::rewrite::{Expand, Selection, choose_calls, share_stubs};
use crate::bundle::shake::{Graph, Marker, Node, Withheld, body_of};
use rustc_hash::FxHashMap;

pub struct Subject<'a> {
    pub program: &'a Program,
    pub graph: &'a Graph<'a>,
    /// With every macro call expanded that can be, so that each function has a text of its own.
    pub by_names: Selection,
    /// Those that have a text of their own, which can be edited.
    pub items: Vec<ItemId>,
    numbers: FxHashMap<ItemId, u32>,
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
            .filter(|&it| !program.ancestors(it).skip(1).any(is_hidden))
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

    pub fn is_of_solution(&self, item: ItemId) -> bool {
        self.program.is_solution(self.program[item].krate)
    }

    /// Whether a call such as `cfg_select!` may make other items on the judge, in a way that no probe can imitate.
    pub fn has_unknown_items(&self) -> bool {
        let mut uncontrolled = self.conditionals.iter().filter(|it| it.is_beyond_control);
        uncontrolled.any(|it| matches!(self.program[it.item].kind, ItemKind::Opaque))
    }

    /// The item whose code holds `item`, if that is a macro call inside one.
    pub fn holder(&self, item: ItemId) -> ItemId {
        let program = self.program;
        let is_whole = |&it: &ItemId| program[it].invocation().is_none_or(|call| call.is_item);
        program.ancestors(item).find(is_whole).unwrap_or(item)
    }

    /// `item`, or the macro call that hides it.
    pub fn visible(&self, item: ItemId) -> ItemId {
        let mut outward = self.program.ancestors(item);
        outward
            .find(|it| self.numbers.contains_key(it))
            .unwrap_or(item)
    }

    /// Whether `item` is a macro call that stays as typed, and may make functions.
    pub fn hides_functions(&self, item: ItemId) -> bool {
        matches!(self.program[item].kind, ItemKind::Opaque)
            || self.by_names.typed_calls.contains(&item) && self.functions_in(item).next().is_some()
    }

    /// The functions that a use of `item` may run.
    pub fn functions_behind(&self, item: ItemId) -> Vec<ItemId> {
        let mut wholes = self.graph.members.implementations(self.program, item);
        let has_code = matches!(
            self.program[item].kind,
            ItemKind::Impl { .. } | ItemKind::Function { .. }
        );
        wholes.extend(has_code.then_some(item));
        wholes
            .into_iter()
            .flat_map(|it| self.functions_in(it))
            .collect()
    }

    fn functions_in(&self, item: ItemId) -> impl Iterator<Item = ItemId> {
        let all = self.program.descendants(item).into_iter();
        all.filter(|&it| self.by_names.live.contains(it) && body_of(self.program, it).is_some())
    }

    pub fn select(&self, withheld: &Withheld, expand: Expand) -> Selection {
        // The program compiles without these, so fewer rivals are no reason to bring one back.
        let impls = self.graph.members.headers.keys();
        let dead = impls.filter(|&&it| !self.by_names.live.contains(it));
        let mut all = withheld.clone();
        all.extend(dead.map(|&it| Node::Item(it)));
        choose_calls(Marker::from_solution(self.graph, &all), expand)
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
