//! Finds the items in macro rules that are dead in every expansion. Cutting such an item out of the
//! rule lets a macro that is called for a dozen types stay a macro.

use crate::bundle::program::{ItemId, Program, Template};
use crate::bundle::shake::Liveness;
use rustc_hash::FxHashMap;

/// With fewer expansions than this, printing them is about as short, and leaves no unused argument.
const MIN_INSTANCES: usize = 4;

pub struct Templates {
    of_item: FxHashMap<ItemId, Template>,
    instances: FxHashMap<Template, Vec<ItemId>>,
}

impl Templates {
    pub fn index(program: &Program) -> Self {
        let mut templates = Self {
            of_item: FxHashMap::default(),
            instances: FxHashMap::default(),
        };
        for item in program.item_ids() {
            let template = Template::of(program, program[item].source, &program[item].span);
            if let Some(template) = template.filter(|_| !program[item].follows_parent) {
                templates
                    .instances
                    .entry(template.clone())
                    .or_default()
                    .push(item);
                templates.of_item.insert(item, template);
            }
        }
        templates
            .instances
            .retain(|_, instances| instances.len() >= MIN_INSTANCES);
        templates
    }

    /// The template of `item`, if no instance of that is live.
    pub fn unused(&self, item: ItemId, live: &Liveness) -> Option<&Template> {
        let template = self.of_item.get(&item)?;
        self.instances
            .get(template)?
            .iter()
            .all(|&it| !live.contains(it))
            .then_some(template)
    }
}
