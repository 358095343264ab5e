//! Asks rustc's migration lints about a whole crate, for the differences that need types.

use super::edits::Edit;
use super::mechanical::FORMAT_PREFIX;
use super::{Hazard, Step, tokens};
use crate::toolchain::cache::{self, Inputs, Key};
use crate::toolchain::crate_graph::{
    Compilation, CrateGraph, CrateId, Edition, announced, output_of, read_dep_info,
};
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const LINTS: [(Edition, &str); 15] = [
    (Edition::E2018, "tyvar_behind_raw_pointer"),
    (Edition::E2021, ARRAY_INTO_ITER),
    (Edition::E2021, "bare_trait_objects"),
    (Edition::E2021, NON_FORMAT_PANICS),
    (Edition::E2021, CLOSURE_CAPTURES),
    (Edition::E2021, "rust_2021_prelude_collisions"),
    (Edition::E2024, "boxed_slice_into_iter"),
    (Edition::E2024, "dependency_on_unit_never_type_fallback"),
    (Edition::E2024, "deprecated_safe_2024"),
    (Edition::E2024, IF_LET_RESCOPE),
    (Edition::E2024, "impl_trait_overcaptures"),
    (Edition::E2024, "never_type_fallback_flowing_into_unsafe"),
    (Edition::E2024, "rust_2024_incompatible_pat"),
    (Edition::E2024, "rust_2024_prelude_collisions"),
    (Edition::E2024, TAIL_DROP_ORDER),
];
const ARRAY_INTO_ITER: &str = "array_into_iter";
const NON_FORMAT_PANICS: &str = "non_fmt_panics";
const CLOSURE_CAPTURES: &str = "rust_2021_incompatible_closure_captures";
const IF_LET_RESCOPE: &str = "if_let_rescope";
const TAIL_DROP_ORDER: &str = "tail_expr_drop_order";

/// One thing that a lint found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// To be made all together. Without any, or if they cannot be made, the hazard stands.
    pub edits: Vec<Edit>,
    pub hazard: Hazard,
    /// It changes only when some value is dropped.
    pub is_about_drop_order: bool,
    /// Even that shows only if the caller's types have destructors.
    pub is_about_generic_values: bool,
    /// Where the argument of a `panic!` starts, if that is what this is about.
    payload: Option<usize>,
}

impl Finding {
    fn warning(offset: usize, message: &str) -> Self {
        Self {
            edits: Vec::new(),
            hazard: Hazard::warning(offset, message.to_owned()),
            is_about_drop_order: false,
            is_about_generic_values: false,
            payload: None,
        }
    }
    /// Whether this makes the mechanical fix of a `panic!` needless.
    pub fn replaces(&self, mechanical: &Edit) -> bool {
        mechanical.text == FORMAT_PREFIX && Some(mechanical.range.start) == self.payload
    }
}

/// By file, and by the version of its text that their offsets are into.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Findings(BTreeMap<(PathBuf, Key), Vec<Finding>>);

impl Findings {
    /// Fails if the crate does not compile. Dependencies that it does not seem to name are built
    /// only if rustc misses them.
    pub fn load(
        graph: &CrateGraph,
        id: CrateId,
        step: Step,
        is_named: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let krate = &graph[id];
        let key = cache::key(&(krate.identity, &krate.cfgs, &krate.env, step));
        if let Some((_, findings)) = cache::load_current("lints", key) {
            return Ok(findings);
        }
        let ask = || {
            ask_rustc(graph, id, step, &is_named).or_else(|error| {
                let message = error.to_string();
                let is_missed =
                    |name: &String| !is_named(name) && message.contains(&format!("`{name}`"));
                if krate.dependencies.keys().any(is_missed) {
                    ask_rustc(graph, id, step, |_| true)
                } else {
                    Err(error)
                }
            })
        };
        let (inputs, findings) = announced(
            "Lifting",
            &format!("{} to edition {}", krate.name, step.to),
            ask,
        )?;
        cache::store("lints", key, &(inputs, &findings));
        Ok(findings)
    }

    pub fn in_file(&self, path: &Path, text: &str) -> &[Finding] {
        let version = cache::key(text);
        let is_same =
            |other: &Path| other == path || other.canonicalize().ok() == path.canonicalize().ok();
        let mut files = self.0.iter();
        let found = files.find(|((other, key), _)| *key == version && is_same(other));
        found.map_or(&[], |(_, findings)| findings)
    }

    fn add(
        &mut self,
        diagnostic: &Diagnostic,
        step: Step,
        is_local: bool,
        texts: &mut BTreeMap<String, String>,
    ) -> Option<()> {
        let lint = diagnostic.code.as_ref()?.code.as_str();
        let place = diagnostic.spans.iter().find(|span| span.is_primary)?;
        let suggestion = suggestion(diagnostic, lint);
        let file = &suggestion.first().unwrap_or(&place).file_name;
        let text = texts
            .entry(file.clone())
            .or_insert_with(|| std::fs::read_to_string(file).unwrap_or_default());
        let edits = suggestion.iter().map(|span| {
            let range = span.byte_start as usize..span.byte_end as usize;
            let edit = Edit::replace(range, span.suggested_replacement.clone()?);
            edit.trimmed(text).filter(|_| span.file_name == *file)
        });
        let edits = edits.collect::<Option<Vec<_>>>().unwrap_or_default();
        // The mechanical fix is right for a message, and only other payloads need more.
        if lint == NON_FORMAT_PANICS && edits.is_empty() {
            return None;
        }
        let breaks_borrow = diagnostic
            .spans
            .iter()
            .any(|it| it.label.as_ref().is_some_and(|it| it.contains("borrow")));
        let is_about_drop_order =
            matches!(lint, IF_LET_RESCOPE | TAIL_DROP_ORDER) && !breaks_borrow;
        let is_fatal = !is_about_drop_order && lint != CLOSURE_CAPTURES;
        let message = if is_fatal {
            format!(
                "this code of edition {} has no faithful form in {} ({}); change it as \
                 `cargo rustc -- -W {lint}` explains, or bundle for an older edition",
                step.from, step.to, diagnostic.message
            )
        } else {
            format!(
                "edition {} may drop values here in another order than {} does; \
                 if that matters, bind them with `let` or bundle for edition 2021",
                step.to, step.from
            )
        };
        let offset = suggestion.first().unwrap_or(&place).byte_start as usize;
        let findings = self.0.entry((file.into(), cache::key(&*text))).or_default();
        if lint == ARRAY_INTO_ITER && place.expansion.is_some() {
            let message = "this macro is called with an array, so its `into_iter` became `iter` for every call; \
                           write `.iter()` or `IntoIterator::into_iter(…)`";
            findings.push(Finding::warning(offset, message));
        }
        // A macro's body is reported once for each call.
        if !findings.iter().any(|it| {
            (it.hazard.offset, &it.hazard.message, &it.edits) == (offset, &message, &edits)
        }) {
            let hazard = Hazard {
                offset,
                message,
                is_fatal,
            };
            let payload = (lint == NON_FORMAT_PANICS).then_some(place.byte_start as usize);
            findings.push(Finding {
                edits,
                hazard,
                is_about_drop_order,
                is_about_generic_values: is_about_drop_order
                    && !has_visible_destructor(diagnostic, is_local),
                payload,
            });
        }
        Some(())
    }
}

/// A published crate's destructors only free memory, unless they are seen to write.
fn has_visible_destructor(diagnostic: &Diagnostic, is_local: bool) -> bool {
    let writes = |start: &DiagnosticSpan| {
        let text = std::fs::read_to_string(&start.file_name).unwrap_or_default();
        let body = text
            .lines()
            .skip(start.line_start)
            .take_while(|line| *line != "}");
        let is_output =
            |word: &str| ["print", "println", "write_all", "writeln", "flush"].contains(&word);
        // std's `bufwriter.rs` and `linewriter.rs`, whose text may not be installed.
        start.file_name.ends_with("writer.rs") || body.flat_map(tokens::words).any(is_output)
    };
    let mut notes = diagnostic
        .children
        .iter()
        .filter(|it| it.message.contains("custom destructor"));
    notes.any(|note| is_local || note.spans.iter().any(writes))
}

/// The parts of the first fix that rustc offers.
fn suggestion<'a>(diagnostic: &'a Diagnostic, lint: &str) -> Vec<&'a DiagnosticSpan> {
    let parts_of = |child: &'a Diagnostic| -> Vec<_> {
        // One lint adds a reminder as a line comment.
        let is_code = |text: &String| !text.trim_start().starts_with("//");
        child
            .spans
            .iter()
            .filter(|it| it.suggested_replacement.as_ref().is_some_and(is_code))
            .collect()
    };
    let is_wanted =
        |child: &&Diagnostic| lint != NON_FORMAT_PANICS || child.message.contains("panic_any");
    let mut offers = diagnostic.children.iter().filter(is_wanted).map(parts_of);
    offers.find(|parts| !parts.is_empty()).unwrap_or_default()
}

fn ask_rustc(
    graph: &CrateGraph,
    id: CrateId,
    step: Step,
    is_needed: impl Fn(&str) -> bool,
) -> Result<(Inputs, Findings)> {
    let started = SystemTime::now();
    let krate = &graph[id];
    let Compilation {
        mut rustc,
        mut inputs,
    } = graph.compilation(id, is_needed)?;
    let scratch = tempfile::tempdir_in(graph.build_folder()?)?;
    // As a library, a binary needs no `main` and its lints are the same.
    rustc.args([
        "--crate-type=lib",
        "-O",
        "--emit=metadata,dep-info",
        "--error-format=json",
    ]);
    rustc
        .arg("--out-dir")
        .arg(scratch.path())
        .arg(&krate.root_file);
    let lints: Vec<_> = LINTS
        .iter()
        .filter(|it| step.lifts_into(it.0))
        .map(|it| it.1)
        .collect();
    rustc.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
    let output = output_of(&mut rustc)?;

    let stderr = String::from_utf8_lossy(&output.stderr);
    let diagnostics = stderr
        .lines()
        .filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
    let (mut findings, mut texts) = (Findings::default(), BTreeMap::new());
    for diagnostic in diagnostics {
        if diagnostic.level == DiagnosticLevel::Error {
            bail!("{}", diagnostic.message);
        }
        if diagnostic
            .code
            .as_ref()
            .is_some_and(|it| lints.contains(&it.code.as_str()))
        {
            findings.add(&diagnostic, step, krate.is_local, &mut texts);
        }
    }
    if !output.status.success() {
        bail!("rustc failed ({})", output.status);
    }
    if krate.is_local {
        let list = scratch.path().join(format!("{}.d", krate.name));
        inputs.include(&Inputs::record(
            started,
            read_dep_info(&list, scratch.path()),
        ));
    }
    Ok((inputs, findings))
}
