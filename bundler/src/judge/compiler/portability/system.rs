//! Has rustc check a bundle for the judge's operating system.
//!
//! Without that system's std, the bundle is checked here under that system's `cfg` options,
//! against a stand-in for std that lacks the modules of this machine's.

use crate::bundle::{Bundle, with_options_in_capitals};
use crate::judge::compiler::diagnostics::{Findings, primary_span};
use crate::system::files::scratch_folder;
use crate::toolchain::crate_graph::{Edition, provided_arguments};
use crate::toolchain::rustc::{Rustc, code_of};
use crate::toolchain::{Platform, cache};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;

/// The `cfg` options that tell the system, and not the processor.
const SYSTEM_OPTIONS: [&str; 6] = [
    "unix",
    "windows",
    "target_os",
    "target_family",
    "target_env",
    "target_vendor",
];

/// The errors for a name that is not found. Any other may come of the stand-in.
const MISSING_NAME: [&str; 10] = [
    "E0405", "E0412", "E0422", "E0423", "E0425", "E0432", "E0433", "E0531", "E0532", "E0601",
];

pub fn objections(bundle: &Bundle, target: &str) -> Result<Findings> {
    let graph = &bundle.graph;
    let platform = |triple| Platform::of(graph.toolchain(), &graph.judge, triple);
    let (there, here) = (platform(Some(target))?, platform(None)?);
    // The judge's crates are built for this machine only.
    let can_cross_compile = there.has_std() && bundle.provided.is_empty();
    let question = (
        &bundle.text,
        bundle.compiled_with(),
        target,
        can_cross_compile,
    );
    cache::recall("other-system", &question, || {
        let mut rustc = graph.rustc();
        rustc
            .edition(graph.edition())
            .args(["--emit=metadata", "--cap-lints=allow"]);
        if can_cross_compile {
            return errors_in(
                &bundle.text,
                rustc.arg(format!("--target={target}")),
                |_| true,
            );
        }
        rustc.args(provided_arguments(graph, &bundle.provided)?);
        for option in &there.options {
            let (name, value) = option.split_at(option.find('=').unwrap_or(option.len()));
            if SYSTEM_OPTIONS.contains(&name) {
                rustc.arg(format!("--cfg={}{value}", name.to_uppercase()));
            }
        }
        let text = with_options_in_capitals(&bundle.text, &SYSTEM_OPTIONS);
        let (theirs, ours) = (os_modules(&there), os_modules(&here));
        let check = |empty: BTreeSet<&str>| {
            let folder = scratch_folder()?;
            let stand_in = folder.path().join("libstand_in.rmeta");
            let mut compiler = graph.rustc();
            compiler.edition(Edition::E2021).args([
                "--emit=metadata",
                "--crate-type=lib",
                "--crate-name=stand_in",
            ]);
            let report = compiler.compile(&std_with(&theirs & &ours, empty), &stand_in)?;
            ensure!(report.has_compiled, "{}", report.rendered_errors());
            let mut rustc = rustc.clone();
            rustc.arg(format!("--extern=std={}", stand_in.display()));
            errors_in(&text, &rustc, |code| MISSING_NAME.contains(&code))
        };
        let mut errors = check(BTreeSet::new())?;
        if !errors.is_empty() {
            // An error that changes once the judge's own modules exist is one that the judge does not have.
            let with_theirs = check(&theirs - &ours)?;
            errors.retain(|it| with_theirs.contains(it));
        }
        Ok(errors)
    })
}

fn errors_in(text: &str, rustc: &Rustc, counts: fn(&str) -> bool) -> Result<Findings> {
    let folder = scratch_folder()?;
    let report = rustc.compile(text, &folder.path().join("main.rmeta"))?;
    let errors = report.errors().filter(|it| counts(code_of(it)));
    let located = errors.filter_map(|error| {
        let span = primary_span(error)?;
        let label = span
            .label
            .as_ref()
            .filter(|it| !error.message.contains(*it));
        let why = label.map_or(error.message.clone(), |it| {
            format!("{}: {it}", error.message)
        });
        Some((span.into(), why))
    });
    Ok(located.collect())
}

/// Those in `std::os`.
fn os_modules(platform: &Platform) -> BTreeSet<&'static str> {
    let all = [
        ("unix", "unix"),
        ("unix", "fd"),
        ("windows", "windows"),
        ("target_os=\"linux\"", "linux"),
        ("target_os=\"macos\"", "macos"),
    ];
    let present = all
        .into_iter()
        .filter(|(option, _)| platform.options.contains(*option));
    present.map(|(_, module)| module).chain(["raw"]).collect()
}

/// The text of a crate that is std, but for what is in `os`.
fn std_with(real: BTreeSet<&str>, empty: BTreeSet<&str>) -> String {
    let real = real
        .iter()
        .map(|name| format!("pub use ::std::os::{name};"));
    let empty = empty.iter().map(|name| format!("pub mod {name} {{}}"));
    format!(
        "pub use ::std::*; pub mod os {{ {} }}",
        real.chain(empty).collect::<String>()
    )
}
