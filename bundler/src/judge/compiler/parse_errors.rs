//! Has rustc parse a solution that could not be bundled.

use super::diagnostics::{Source, render};
use crate::bundle::Request;
use crate::system::files::scratch_folder;
use crate::toolchain::crate_graph::CrateGraph;

/// Makes rustc stop after parsing, so that it needs neither modules nor crates.
const PARSE_ONLY: &str = "#![cfg(any())]";

/// The syntax errors in the program's own root file, ready to show.
pub fn find(request: &Request) -> Option<String> {
    let graph = CrateGraph::of(&request.query(&request.form)).ok()?;
    let root = &graph[graph.root];
    let text = std::fs::read_to_string(&root.root_file).ok()?;
    let text = text.trim_start_matches('\u{feff}');
    let text = &text[ra_ap_rustc_lexer::strip_shebang(text).unwrap_or(0)..];
    let mut rustc = graph.rustc();
    rustc
        .edition(root.edition)
        .args(["--crate-type=lib", "--emit=metadata"]);
    let folder = scratch_folder().ok()?;
    let output = folder.path().join("main.rmeta");
    let report = rustc
        .compile(&format!("{PARSE_ONLY}\n{text}"), &output)
        .ok()?;
    Some(render(&report, Source::AfterOneLine(&root.root_file, text)))
}
