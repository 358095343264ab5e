//! Finds macros: by path, then among those of `#[macro_use]`.

use super::lookup::{Lookup, Namespace};
use super::paths::resolve;
use crate::bundle::program::{Anchor, Extern, ItemId, Path, Program};
use crate::bundle::sources::Name;
use crate::toolchain::crate_graph::CrateId;

#[derive(Default)]
pub struct MacroMeaning {
    pub macros: Vec<ItemId>,
    pub via: Vec<ItemId>,
    /// The crate that supplied a name which nothing in the text imports.
    pub supplier: Option<CrateId>,
}

impl From<Vec<ItemId>> for MacroMeaning {
    fn from(macros: Vec<ItemId>) -> Self {
        Self {
            macros,
            ..Self::default()
        }
    }
}

/// Leaves out textual scope. `supplier` is the crate that `local_inner_macros` points to.
pub fn resolve_macro(program: &Program, path: &Path, supplier: Option<CrateId>) -> MacroMeaning {
    let exported = |krate: CrateId, name: Name| {
        let mut lookup = Lookup::new(program, None);
        lookup.inside(
            program.root_scope(krate)?,
            name,
            Namespace::Macro,
            path.scope,
        );
        let meaning = MacroMeaning {
            macros: lookup.found.items,
            via: lookup.found.via,
            supplier: Some(krate),
        };
        (!meaning.macros.is_empty()).then_some(meaning)
    };
    let bare_name = match (path.anchor, &*path.segments) {
        (Anchor::Lexical, &[name]) => Some(name),
        _ => None,
    };
    if let Some(meaning) = supplier
        .zip(bare_name)
        .and_then(|(krate, name)| exported(krate, name))
    {
        return meaning;
    }
    let found = resolve(program, path, &[Namespace::Macro]).found;
    let Some(name) = bare_name.filter(|_| found.items.is_empty()) else {
        return MacroMeaning {
            macros: found.items,
            via: found.via,
            supplier: None,
        };
    };
    let mut used = program.crates[program[path.scope].krate.0]
        .macro_use
        .iter()
        .rev();
    let from_prelude = used.find_map(|(krate, names)| match krate {
        Extern::Bundled(krate) if names.is_empty() || names.contains(&name) => {
            exported(*krate, name)
        }
        _ => None,
    });
    from_prelude.unwrap_or_default()
}
