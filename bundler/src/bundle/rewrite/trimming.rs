//! Finds the items in macro rules that are dead in every expansion. Cutting such an item out of the
//! rule lets a macro that is called for a dozen types stay a macro.

use crate::bundle::program::{ItemId, Program, RulePart};
use crate::bundle::shake::Liveness;
use rustc_hash::FxHashMap;

/// With fewer expansions than this, printing them is about as short, and leaves no unused argument.
const MIN_INSTANCES: usize = 4;

pub struct RuleParts {
    of_item: FxHashMap<ItemId, RulePart>,
    instances: FxHashMap<RulePart, Vec<ItemId>>,
}

impl RuleParts {
    pub fn index(program: &Program) -> Self {
        let mut rule_parts = Self {
            of_item: FxHashMap::default(),
            instances: FxHashMap::default(),
        };
        for item in program.item_ids() {
            let rule_part = RulePart::of(program, program[item].source, &program[item].span);
            if let Some(rule_part) = rule_part.filter(|_| !program[item].follows_parent) {
                rule_parts
                    .instances
                    .entry(rule_part.clone())
                    .or_default()
                    .push(item);
                rule_parts.of_item.insert(item, rule_part);
            }
        }
        rule_parts
            .instances
            .retain(|_, instances| instances.len() >= MIN_INSTANCES);
        rule_parts
    }

    /// The rule part of `item`, if no instance of that is live.
    pub fn unused(&self, item: ItemId, live: &Liveness) -> Option<&RulePart> {
        let rule_part = self.of_item.get(&item)?;
        self.instances
            .get(rule_part)?
            .iter()
            .all(|&it| !live.contains(it))
            .then_some(rule_part)
    }
}
