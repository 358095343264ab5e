//! Exact shaking: withholds from the marking what rustc never instantiates.
//!
//! 1. A probe of all that names keep tells which functions have an instance. The others lose their
//!    bodies, and so mention nothing. This is done in each world that the open `cfg`s tell apart.
//! 2. rustc tells which impls and members without an instance the rest still needs. The others go.
//! 3. A last compile proves that the result has the same instances, making the same calls.

mod conditional;
mod evidence;
mod imitation;
mod inquiry;
mod predicate;
mod probes;
mod signatures;
mod subject;
mod unseen;
mod uses;
mod worlds;

use super::rewrite::Selection;
use super::shake::{Graph, Withheld};
use crate::toolchain::instances::Compiler;
use anyhow::Result;
use inquiry::Inquiry;
use predicate::Options;
use probes::Prober;
use subject::Subject;

/// `None` if the program does not compile.
pub fn select(graph: &Graph) -> Result<Option<Selection>> {
    let subject = Subject::new(graph);
    if subject.items.is_empty() {
        return Ok(Some(subject.result(&Withheld::default())));
    }
    let crates = &subject.program.graph;
    let compiler = Compiler {
        graph: crates,
        edition: crates.edition(),
        preinstalled: subject.program.preinstalled.iter().copied().collect(),
    };
    let mut mentioned = Options::new();
    (subject.conditionals.iter()).for_each(|it| it.add_options_to(&mut mentioned));
    let needs_crates = !compiler.preinstalled.is_empty();
    let worlds = worlds::possible_worlds(crates, &mentioned, needs_crates)?;
    let prober = Prober::new(&subject, compiler);
    let inquiry = Inquiry {
        marked_text: prober.print_marked(&subject.by_names),
        prober,
        worlds,
    };
    let mut probes = Vec::new();
    let Some(evidence) = inquiry.survey(&mut probes)? else {
        return Ok(None);
    };
    Ok(Some(subject.result(&inquiry.prune(&probes, &evidence)?)))
}
