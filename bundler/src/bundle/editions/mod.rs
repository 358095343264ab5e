//! Rewrites a file so that it means under the bundle's edition what it meant under its own.
//!
//! What syntax decides is rewritten wherever it stands. What needs types is asked of rustc, once
//! for a whole crate, and for `exported` macros once more where the bundle calls them.

mod code;
mod draft;
pub mod exported;
mod finder;
mod inquiry;
mod lifting;
mod lowering;
mod mechanical;
mod probes;
mod sites;
mod step;
mod temporaries;
#[cfg(test)]
mod tests;
mod trees;

use crate::toolchain::Memo;
use crate::toolchain::crate_graph::{CrateGraph, CrateId, Edition};
use crate::toolchain::lints::{self, ByFile};
use anyhow::Result;
use code::Code;
use draft::{Draft, Hazard};
use inquiry::Inquiry;
use std::collections::BTreeMap;
use std::path::Path;
use step::Step;

pub struct Migrated {
    /// Has the same lines as the original.
    pub text: String,
    pub hazards: Vec<Hazard>,
    /// Raw names, such as `r#gen`, that were typed plain.
    pub escapes: Vec<&'static str>,
}

pub struct Migrator<'a> {
    graph: &'a CrateGraph,
    target: Edition,
    crates: BTreeMap<CrateId, Migration>,
}

/// One crate's files in the bundle's edition.
struct Migration {
    /// Those that rustc reads on this machine.
    checked: Result<Option<ByFile<Draft>>>,
    others: Option<Memo<Draft>>,
}

impl<'a> Migrator<'a> {
    pub fn new(graph: &'a CrateGraph, target: Edition) -> Self {
        Self {
            graph,
            target,
            crates: BTreeMap::new(),
        }
    }

    /// `text` is the file at `path` exactly as stored, with any BOM and CRLF. A crate's root comes first.
    pub fn migrate(&mut self, krate: CrateId, path: &Path, text: String) -> Result<Migrated> {
        let (graph, from, to) = (self.graph, self.graph[krate].edition, self.target);
        let step = Step { from, to };
        let escapes = mechanical::added_escapes(&text, step);
        if from == to {
            return Ok(Migrated {
                text,
                hazards: Vec::new(),
                escapes,
            });
        }
        let migration = self.crates.entry(krate).or_insert_with(|| Migration {
            checked: with_rustc(graph, krate, step, &text),
            others: None,
        });
        let checked = migration.checked.as_ref().ok().and_then(Option::as_ref);
        let mut draft = match checked.and_then(|files| files.get(path, &text)) {
            Some(draft) => draft.clone(),
            None => {
                let memo = (migration.others).get_or_insert_with(|| graph.memo("editions", krate));
                let alone = || anyhow::Ok(migrate(&[&text], step, Inquiry::none())?.remove(0));
                Draft::clone(&*memo.recall(&(&text, step), alone)?)
            }
        };
        if let Err(error) = &migration.checked {
            let cause = error.to_string();
            inquiry::warn_unchecked(&mut draft, None, step, cause.lines().next().unwrap_or(""));
        }
        Ok(Migrated {
            text: draft.text,
            hazards: draft.hazards,
            escapes,
        })
    }
}

/// `None` for a crate that rustc cannot be given: another platform's, or one that will be refused.
fn with_rustc(
    graph: &CrateGraph,
    id: CrateId,
    step: Step,
    root: &str,
) -> Result<Option<ByFile<Draft>>> {
    let is_solution = id == graph.root;
    let question = (step, is_solution);
    let known = lints::known_of_crate(graph, id, question);
    if known.is_some() || !graph[id].is_built_here() || Code::new(root).is_none() {
        return Ok(known);
    }
    let files = lints::about_crate(graph, id, question, |checker, texts| {
        let mut drafts = migrate(texts, step, Inquiry::of(checker))?;
        if is_solution {
            lifting::allow_static_references(&mut drafts, step);
        }
        Ok(drafts)
    });
    files.map(Some)
}

/// `texts` are the files of one crate, the root first.
fn migrate(texts: &[&str], step: Step, inquiry: Inquiry) -> Result<Vec<Draft>> {
    let drafts = texts.iter().map(|text| Draft::new(text)).collect();
    match step.lowers() {
        true => lowering::lower(drafts, step, inquiry),
        false => lifting::lift(drafts, step, inquiry),
    }
}

/// Gives the tokens that a procedural macro of edition `from` made up their mechanical fixes.
/// `is_generated` tells them, by offset, from the caller's. Each of `offsets` moves with its text.
pub fn migrate_generated(
    text: &str,
    (from, to): (Edition, Edition),
    is_generated: impl Fn(usize) -> bool,
    offsets: &mut [usize],
) -> String {
    let respell = |code| mechanical::respell(&code, Step { from, to }, is_generated);
    let edits = Code::new(text).map(respell).unwrap_or_default();
    draft::apply(text, edits, offsets)
}
