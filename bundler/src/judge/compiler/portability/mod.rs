//! Finds what compiles on this machine, and would not on the judge.

mod newer_syntax;
mod system;

use super::diagnostics::{Findings, Source, render_at};
use super::invocation::judges_rustc;
use super::lints::{self, SHOWN};
use crate::bundle::Bundle;
use crate::toolchain::cache;
use anyhow::Result;
use semver::Version;

/// The judge's compile errors, ready to show.
pub fn errors(bundle: &Bundle) -> Result<Option<String>> {
    let (graph, judge) = (&bundle.graph, &bundle.graph.judge);
    let explained = |objections: Findings, notes: String| {
        let shown = objections.iter().take(SHOWN);
        let errors = shown.map(|(region, why)| render_at(why, *region, Source::Bundle(bundle)));
        Some(errors.collect::<String>() + &notes)
    };
    if let Some(target) = judge
        .target
        .as_ref()
        .filter(|it| **it != graph.toolchain().host)
    {
        let objections = system::objections(bundle, target)?;
        if !objections.is_empty() {
            let key = judge.how_to_override("target");
            return Ok(explained(
                objections,
                format!("{} compiles for {target}. {key}", judge.name),
            ));
        }
    }
    let release = |it: &Version| (it.major, it.minor);
    let is_older = |it: &&Version| release(it) < release(&graph.toolchain().version);
    if let Some(version) = judge.rust_version.as_ref().filter(is_older)
        && judges_rustc(bundle).is_none()
    {
        let objections = newer_than(version, bundle)?;
        if !objections.is_empty() {
            let key = judge.how_to_override("rust-version");
            let install = format!(
                "After `rustup toolchain install {version}`, ladder compiles with that rustc itself."
            );
            return Ok(explained(objections, format!("{key}\n{install}")));
        }
    }
    Ok(None)
}

/// The syntax and the items of std that `version` lacks.
fn newer_than(version: &Version, bundle: &Bundle) -> Result<Findings> {
    let (graph, judge) = (&bundle.graph, &bundle.graph.judge.name);
    let clippy = graph.toolchain().clippy(&graph.judge);
    if clippy.is_none() {
        log::warn!(
            "without clippy, nothing checks that {judge}'s rustc {version} has the std items that are used: run `rustup component add clippy`"
        );
    }
    let question = (&bundle.text, bundle.compiled_with(), version, clippy);
    let found = cache::recall("newer-rust", &question, || {
        let mut found = newer_syntax::find(&bundle.text, graph.edition(), version.minor)?;
        let settings = format!(
            "msrv = \"{}.{}.{}\"",
            version.major, version.minor, version.patch
        );
        let items = lints::findings(bundle, "clippy::incompatible_msrv", &settings)?;
        // Clippy's sentence starts by calling the judge's version our own minimum.
        let age = |said: String| {
            said.split_once(" but ")
                .map_or(&*said, |it| it.1)
                .to_owned()
        };
        found.extend(
            items
                .into_iter()
                .flatten()
                .map(|(region, said)| (region, age(said))),
        );
        anyhow::Ok(found)
    })?;
    let worded = |(region, age)| (region, format!("{age}, and {judge} has rustc {version}"));
    Ok(found.into_iter().map(worded).collect())
}
