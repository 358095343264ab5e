//! Asks clippy about a bundle.

use super::diagnostics::{Findings, Region, primary_span};
use super::module_files::code_tokens;
use super::places::place;
use crate::bundle::Bundle;
use crate::system::files::{cannot_write, scratch_folder};
use crate::toolchain::crate_graph::provided_arguments;
use crate::toolchain::rustc::code_of;
use anyhow::{Context, Result};

/// More findings would hide the verdicts.
pub const SHOWN: usize = 5;

/// The place and the message of each finding of `lint`. `None` if clippy is not installed.
/// `settings` is the text of a `clippy.toml`.
pub fn findings(bundle: &Bundle, lint: &str, settings: &str) -> Result<Option<Findings>> {
    let graph = &bundle.graph;
    let Some(mut clippy) = graph.toolchain().clippy(&graph.judge) else {
        return Ok(None);
    };
    let folder = scratch_folder()?;
    let path = folder.path().join("clippy.toml");
    std::fs::write(&path, settings).with_context(|| cannot_write(&path))?;
    clippy.env.insert(
        "CLIPPY_CONF_DIR".into(),
        folder.path().display().to_string(),
    );
    clippy
        .edition(graph.edition())
        .args(provided_arguments(graph, &bundle.provided)?);
    // A forced lint is not silenced by the `allow` around the dependencies.
    clippy.args(["--emit=metadata", "--cap-lints=allow", "--force-warn", lint]);
    let report = clippy.compile(&bundle.text, &folder.path().join("main.rmeta"))?;
    let mut findings = Vec::new();
    for found in report.diagnostics.iter().filter(|it| code_of(it) == lint) {
        let finding = primary_span(found).map(|span| (span.into(), found.message.clone()));
        findings.extend(finding.filter(|it| !findings.contains(it)));
    }
    Ok(Some(findings))
}

/// Only of calls that the judge would compile.
pub fn warn_of_dbg(bundle: &Bundle) {
    const ADVICE: &str = "`dbg!` prints on the judge too, which can be too slow: remove it";
    if !code_tokens(&bundle.text).any(|(_, span)| &bundle.text[span] == "dbg") {
        return;
    }
    let Ok(Some(calls)) = findings(bundle, "clippy::dbg_macro", "") else {
        return log::warn!("{ADVICE}");
    };
    for (
        Region {
            start: (line, column),
            ..
        },
        _,
    ) in calls.iter().take(SHOWN)
    {
        let place = place(&bundle.source_map, *line, *column).unwrap_or_default();
        log::warn!("{place}: {ADVICE}");
    }
    if calls.len() > SHOWN {
        log::warn!("and {} more of these", calls.len() - SHOWN);
    }
}
