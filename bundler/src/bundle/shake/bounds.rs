//! The traits whose members code can call without having them in scope: those of its bounds.

use crate::bundle::program::{ItemId, ItemKind, Mention, Program};
use crate::bundle::resolve::{Namespace, resolve};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::rc::Rc;

type Traits = Rc<BTreeSet<ItemId>>;

/// Every trait that an item names counts as one of its bounds.
#[derive(Default)]
pub struct Bounds {
    at_item: FxHashMap<ItemId, Traits>,
    named: FxHashMap<ItemId, Vec<ItemId>>,
}

impl Bounds {
    /// The bounds of `item` and of the items round it, with their supertraits.
    pub fn at(&mut self, program: &Program, item: ItemId) -> Traits {
        if let Some(known) = self.at_item.get(&item) {
            return known.clone();
        }
        let outer = program[item]
            .parent
            .filter(|&parent| !matches!(program[parent].kind, ItemKind::Module(_)));
        let mut traits = outer
            .map(|parent| self.at(program, parent))
            .unwrap_or_default();
        let mut pending = self.named_in(program, item).to_vec();
        pending.extend(Some(item).filter(|&it| is_trait(program, it)));
        while let Some(next) = pending.pop() {
            if !traits.contains(&next) {
                Rc::make_mut(&mut traits).insert(next);
                let is_type =
                    |&member: &ItemId| matches!(program[member].kind, ItemKind::Alias { .. });
                for part in program[next]
                    .children
                    .iter()
                    .copied()
                    .filter(is_type)
                    .chain([next])
                {
                    pending.extend(self.named_in(program, part));
                }
            }
        }
        self.at_item.insert(item, traits.clone());
        traits
    }

    fn named_in(&mut self, program: &Program, item: ItemId) -> &[ItemId] {
        self.named.entry(item).or_insert_with(|| {
            let found = program[item]
                .mentions
                .iter()
                .filter_map(|mention| match mention {
                    Mention::Path(path) => Some(resolve(program, path, &[Namespace::Type]).found),
                    _ => None,
                });
            found
                .flat_map(|found| [found.items, found.via].concat())
                .filter(|&it| is_trait(program, it))
                .collect()
        })
    }
}

fn is_trait(program: &Program, item: ItemId) -> bool {
    matches!(program[item].kind, ItemKind::Trait { .. })
}
