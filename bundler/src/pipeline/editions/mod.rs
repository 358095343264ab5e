//! Rewrites a file so that it means under the bundle's edition what it meant under its own.
//!
//! Lifting makes the `mechanical` fixes, and asks rustc's `lints` only if the file has `suspects`.
//! `lowering` goes the other way. Both draw on a `survey` of the crate and its dependencies.

pub mod edits;
mod lints;
mod lowering;
mod mechanical;
mod parsed;
mod survey;
mod suspects;
mod temporaries;
#[cfg(test)]
mod tests;
pub mod tokens;

use crate::toolchain::cache::{self, Key};
use crate::toolchain::crate_graph::{CrateGraph, CrateId, Edition};
use anyhow::Result;
use edits::Edit;
use lints::{Finding, Findings};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use survey::{Solution, Survey};

pub struct Migrated {
    /// Has the same lines as the original.
    pub text: String,
    pub hazards: Vec<Hazard>,
    /// Raw names, such as `r#gen`, that were typed plain.
    pub escapes: Vec<&'static str>,
}

/// A place that could not be migrated. It matters only if its code ends up in the bundle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hazard {
    /// Into the migrated text.
    pub offset: usize,
    /// The cause and a way out, without crate, file or line.
    pub message: String,
    /// Refuse the bundle instead of warning.
    pub is_fatal: bool,
}

impl Hazard {
    fn warning(offset: usize, message: String) -> Self {
        Self {
            offset,
            message,
            is_fatal: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Hash)]
struct Step {
    from: Edition,
    to: Edition,
}

impl Step {
    /// Whether what changed in `edition` lies on the way up.
    fn lifts_into(self, edition: Edition) -> bool {
        self.from < edition && edition <= self.to
    }
}

/// What to do to a file, as far as that is known without rustc. Offsets are into the original.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Plan {
    edits: Vec<Edit>,
    hazards: Vec<Hazard>,
    needs_lints: bool,
    drop_order_shows: bool,
}

impl Plan {
    fn new(text: &str, step: Step, survey: &Survey) -> Self {
        // The next stage reports what cannot be lexed.
        let Some(tokens) = tokens::lex(text) else {
            return Self::default();
        };
        if step.to < step.from {
            return lowering::plan(text, &tokens, survey);
        }
        let edits = mechanical::lift(&tokens, step);
        let fixed = edits::apply(text, edits.clone(), []);
        let suspects = suspects::find(&fixed, &tokens, step, survey);
        let mut hazards = suspects::exported::hazards(&tokens, step, survey);
        hazards.extend(suspects::counted::hazards(&tokens, step, survey));
        Self {
            edits,
            hazards,
            needs_lints: suspects.needs_lints,
            drop_order_shows: suspects.drop_order_shows,
        }
    }

    /// A lint's fix takes the place of a mechanical one, but yields to an earlier lint's.
    fn take_in(&mut self, findings: &[Finding], survey: &Survey) {
        let mut accepted: Vec<Edit> = Vec::new();
        for finding in findings
            .iter()
            .filter(|it| self.drop_order_shows || !it.is_about_drop_order)
        {
            let clashes = |other: &Edit| finding.edits.iter().any(|edit| edit.overlaps(other));
            // Two calls of a macro may ask for different fixes of its body.
            let rivals = |other: &Finding| {
                other.hazard.offset == finding.hazard.offset
                    && other.hazard.message == finding.hazard.message
                    && other.edits != finding.edits
            };
            if finding.edits.is_empty()
                || accepted.iter().any(clashes)
                || findings.iter().any(rivals)
            {
                let matters = !finding.is_about_generic_values || survey.has_drop_above;
                self.hazards.extend(matters.then(|| finding.hazard.clone()));
                continue;
            }
            let is_covered =
                |own: &Edit| clashes(own) || finding.edits.contains(own) || finding.replaces(own);
            self.edits.retain(|own| !is_covered(own));
            accepted.extend(finding.edits.iter().cloned());
        }
        // A lint's insertion wraps the code after it, mechanical fixes and all.
        self.edits.splice(..0, accepted);
    }
}

pub struct Migrator<'a> {
    graph: &'a CrateGraph,
    target: Edition,
    surveys: BTreeMap<CrateId, (Survey, Key)>,
    findings: BTreeMap<CrateId, Result<Findings>>,
    solution: Solution<'a>,
}

impl<'a> Migrator<'a> {
    pub fn new(graph: &'a CrateGraph, target: Edition) -> Self {
        Self {
            graph,
            target,
            surveys: BTreeMap::new(),
            findings: BTreeMap::new(),
            solution: Solution::new(graph),
        }
    }

    /// `text` is the file at `path` exactly as stored, with any BOM and CRLF.
    pub fn migrate(&mut self, krate: CrateId, path: &Path, text: String) -> Result<Migrated> {
        let graph = self.graph;
        let step = Step {
            from: graph[krate].edition,
            to: self.target,
        };
        if step.from == step.to || graph[krate].edition_neutral {
            return Ok(Migrated {
                text,
                hazards: Vec::new(),
                escapes: Vec::new(),
            });
        }
        self.survey(krate);
        let (survey, survey_key) = &self.surveys[&krate];
        let key = cache::key(&(&text, step, survey_key));
        let mut plan = cache::load("migration", key).unwrap_or_else(|| {
            let plan = Plan::new(&text, step, survey);
            cache::store("migration", key, &plan);
            plan
        });
        let start = tokens::start_of_code(&text);
        if krate == graph.root
            && path == graph[krate].root_file
            && survey.has_static_mut
            && step.lifts_into(Edition::E2024)
        {
            plan.edits
                .insert(0, Edit::insert(start, "#![allow(static_mut_refs)] "));
        }
        if plan.needs_lints {
            let is_named = |name: &str| self.solution.may_name(krate, name);
            match self
                .findings
                .entry(krate)
                .or_insert_with(|| Findings::load(graph, krate, step, is_named))
            {
                Ok(findings) => plan.take_in(findings.in_file(path, &text), survey),
                Err(error) => plan.hazards.push(unchecked(&text, step, error)),
            }
        }
        let offsets = plan.hazards.iter_mut().map(|hazard| &mut hazard.offset);
        Ok(Migrated {
            text: edits::apply(&text, plan.edits, offsets),
            hazards: plan.hazards,
            escapes: mechanical::added_escapes(&text, step),
        })
    }

    fn survey(&mut self, id: CrateId) {
        if self.surveys.contains_key(&id) {
            return;
        }
        let graph = self.graph;
        let mut dependencies = graph[id].dependencies.clone();
        dependencies
            .retain(|name, &mut it| !graph[it].is_proc_macro && self.solution.may_name(id, name));
        dependencies.values().for_each(|&it| self.survey(it));
        let below: Vec<_> = dependencies
            .values()
            .map(|it| &self.surveys[it].0)
            .collect();
        let solution = self.solution.texts();
        let mut survey = if id == graph.root {
            Survey::of_texts(solution, &below)
        } else {
            Survey::of_library(&graph[id], &below)
        };
        survey.has_drop_above =
            id != graph.root && solution.iter().any(|text| text.contains("Drop for"));
        // Published crates count owners to avoid a copy, which no output shows.
        survey.counts_references &= graph[id].is_local;
        survey.counts_references |= solution.iter().any(|text| survey::counts_references(text));
        let key = cache::key(&survey);
        self.surveys.insert(id, (survey, key));
    }
}

fn unchecked(text: &str, step: Step, error: &anyhow::Error) -> Hazard {
    let tokens = tokens::lex(text).unwrap_or_default();
    let first_function = tokens.iter().find(|it| it.text == "fn").or(tokens.first());
    let cause = error.to_string();
    Hazard::warning(
        first_function.map_or(0, |token| token.range.start),
        format!(
            "rustc could not check that this file means in edition {} what it does in {}: {}",
            step.to,
            step.from,
            cause.lines().take(2).collect::<Vec<_>>().join(" ")
        ),
    )
}

/// Gives the tokens that a procedural macro of edition `from` made up their mechanical fixes.
/// `is_generated` tells them, by offset, from the caller's. Each of `offsets` moves with its text.
pub fn migrate_generated(
    text: &str,
    (from, to): (Edition, Edition),
    is_generated: impl Fn(usize) -> bool,
    offsets: &mut [usize],
) -> String {
    let tokens = tokens::lex(text).unwrap_or_default();
    let edits = if to < from {
        lowering::respell(&tokens)
    } else {
        mechanical::lift_where(&tokens, Step { from, to }, is_generated)
    };
    edits::apply(text, edits, offsets)
}
