//! Tight shaking: withholds from the marking what rustc never instantiates.
//!
//! 1. A probe of all that names keep tells which functions have an instance. The others lose their
//!    bodies, and so mention nothing. This is done in each world that the open `cfg`s tell apart.
//! 2. rustc tells which impls and members without an instance the rest still needs. The others go.
//!    What may run on the judge, though it does not here, gets its body back.
//! 3. A last compile proves that the result has the same instances, making the same calls.

mod conditional;
mod constants;
mod evidence;
mod imitation;
mod operators;
mod probes;
mod pruner;
mod signatures;
mod std_calls;
mod subject;
mod survey;
mod unseen;
mod uses;
mod worlds;

pub use imitation::with_options_in_capitals;

use super::program::ItemId;
use super::rewrite::Selection;
use super::shake::{Graph, Withheld};
use anyhow::Result;
use evidence::Evidence;
use rustc_hash::FxHashSet;
use subject::Subject;
use survey::Survey;

/// `None` if the program does not compile.
pub fn select(graph: &Graph) -> Result<Option<Selection>> {
    let subject = Subject::new(graph);
    if subject.items.iter().all(|&it| subject.is_of_solution(it)) || subject.has_unknown_items() {
        return Ok(Some(subject.result(&Withheld::default())));
    }
    let withheld = Survey::of(&subject)?
        .map(|it| pruner::prune(&it))
        .transpose()?;
    Ok(withheld.map(|it| subject.result(&it)))
}

/// The functions that may run on the judge. `None` if the program does not compile.
pub fn reached_functions(graph: &Graph) -> Result<Option<FxHashSet<ItemId>>> {
    let subject = Subject::new(graph);
    let probes = survey::first_probe(&subject)?;
    Ok(probes.map(|it| Evidence::new(&subject, &it).reached()))
}
