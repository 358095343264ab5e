//! Rewrites a file so that it means under the bundle's edition what it meant under its own.
//!
//! What syntax decides is rewritten wherever it stands. What needs types is asked of rustc, once for a
//! whole crate. What one crate's macro writes into another gets a `review` in the finished bundle.

mod code;
mod doubts;
mod draft;
mod finder;
mod generated;
mod let_chains;
mod lifting;
mod linter;
mod lowering;
mod mechanical;
mod migration;
mod probes;
mod review;
mod sites;
mod temporaries;
#[cfg(test)]
mod tests;
mod trees;

pub use doubts::{Difference, doubts};
pub use draft::{Refusal, Severity};
pub use generated::migrate_generated;
pub use lifting::owners::counters;
pub use migration::Migration;
pub use review::Review;
pub use trees::RULE;

use crate::toolchain::Memo;
use crate::toolchain::crate_graph::{CrateGraph, CrateId};
use crate::toolchain::lints::{self, ByFile, Checker};

use anyhow::{Result, bail};
use code::Code;
use draft::Draft;
use linter::{Linter, Unchecked};
use std::path::Path;

/// Brings one crate's files into the bundle's edition.
pub struct Migrator<'a> {
    graph: &'a CrateGraph,
    krate: CrateId,
    migration: Migration,
    /// The files that rustc reads on this machine. It is asked when the root is migrated.
    checked: Option<ByFile<Draft>>,
    others: Option<Memo<Draft>>,
}

impl<'a> Migrator<'a> {
    pub fn new(graph: &'a CrateGraph, krate: CrateId) -> Self {
        let migration = Migration::of(graph, krate);
        Self {
            graph,
            krate,
            migration,
            checked: None,
            others: None,
        }
    }

    /// The raw names, such as `r#gen`, that `text` can only get from being migrated.
    pub fn escapes(&self, text: &str) -> Vec<&'static str> {
        mechanical::added_escapes(text, self.migration)
    }

    /// `text` is the file at `path` exactly as stored, with any BOM and CRLF. The root comes first.
    pub fn migrate(&mut self, path: &Path, text: String) -> Result<Draft> {
        let (graph, krate, migration) = (self.graph, self.krate, self.migration);
        if !migration.is_needed() {
            let refusals = Vec::new();
            return Ok(Draft { text, refusals });
        }
        if self.checked.is_none() && self.others.is_none() {
            self.checked = self.with_rustc(&text)?;
        }
        if let Some(draft) = self.checked.as_ref().and_then(|it| it.get(path, &text)) {
            return Ok(draft.clone());
        }
        let memo = (self.others).get_or_insert_with(|| graph.memo("editions", krate));
        let alone = || anyhow::Ok(migrate(&[&text], migration, Linter::none())?.remove(0));
        Ok(Draft::clone(&*memo.recall(&(&text, migration), alone)?))
    }

    /// `None` for a crate that rustc cannot be given: another platform's, or one that will be refused.
    fn with_rustc(&self, root: &str) -> Result<Option<ByFile<Draft>>> {
        let (graph, krate, migration) = (self.graph, self.krate, self.migration);
        let question = (migration, krate == graph.root, graph[krate].is_local);
        let known = lints::known_of_crate(graph, krate, question);
        if known.is_some() || !graph[krate].is_built_here() || Code::new(root).is_none() {
            return Ok(known);
        }
        let work = |checker: &Checker, texts: &[&str]| {
            let mut drafts = match migrate(texts, migration, Linter::of(checker)) {
                Ok(it) if graph[krate].is_local => {
                    lifting::refuse_counted(it, migration, Linter::of(checker))?
                }
                Ok(it) => it,
                Err(error) => self.without_lints(checker, texts, error.downcast()?)?,
            };
            if krate == graph.root {
                lifting::allow_static_references(&mut drafts, migration);
            }
            Ok(drafts)
        };
        lints::about_crate(graph, krate, question, work).map(Some)
    }

    /// Refuses all that only the lints could have cleared.
    fn without_lints(
        &self,
        checker: &Checker,
        texts: &[&str],
        cause: Unchecked,
    ) -> Result<Vec<Draft>> {
        let Migration { from, to } = self.migration;
        let mut drafts = migrate(texts, self.migration, Linter::none())?;
        let errors = checker.check(texts, from, &[])?;
        if errors.is_empty() {
            for draft in &mut drafts {
                let doubts = doubts(&draft.text).into_iter();
                let doubts = doubts.filter(|it| it.1.matters(self.migration));
                (draft.refusals)
                    .extend(doubts.filter_map(|(at, it)| it.refusal(at, Some(&cause.0))));
            }
        // No part of a solution is shaken out, so its bundle fails to compile as it does under Cargo.
        } else if self.krate != self.graph.root
            || Linter::of(checker).ask(&drafts, to, &[])?.is_empty()
        {
            let errors: String = errors.iter().map(|it| it.rendered.as_str()).collect();
            let (name, errors) = (&self.graph[self.krate].package, errors.trim_end());
            bail!("crate `{name}` does not compile in its own edition, {from}\n{errors}");
        }
        Ok(drafts)
    }
}

/// `texts` are the files of one crate, the root first.
fn migrate(texts: &[&str], migration: Migration, linter: Linter) -> Result<Vec<Draft>> {
    let drafts = texts.iter().map(|text| Draft::new(text)).collect();
    match migration.lowers() {
        true => lowering::lower(drafts, migration, linter),
        false => lifting::lift(drafts, migration, linter),
    }
}
