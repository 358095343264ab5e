//! Has rustc parse a solution that could not be bundled.

use super::diagnostics::Source;
use super::rustc::Rustc;
use crate::bundle::Request;
use crate::system::files::scratch_folder;
use crate::toolchain::crate_graph::CrateGraph;

/// Makes rustc stop after parsing, so that it needs neither modules nor crates.
const PARSE_ONLY: &str = "#![cfg(any())]";

/// The syntax errors in the program's own root file, ready to show.
pub fn errors(request: &Request) -> Option<String> {
    let graph = CrateGraph::of(&request.query()).ok()?;
    let root = &graph[graph.root];
    let text = std::fs::read_to_string(&root.root_file).ok()?;
    let text = text.trim_start_matches('\u{feff}');
    let text = &text[ra_ap_rustc_lexer::strip_shebang(text).unwrap_or(0)..];
    let mut rustc = Rustc::for_package(&request.manifest_path);
    rustc.command.args(["--crate-type=lib", "--emit=metadata"]);
    rustc.command.arg(format!("--edition={}", root.edition));
    let folder = scratch_folder().ok()?;
    let compiled = rustc.compile(
        &format!("{PARSE_ONLY}\n{text}"),
        &folder.path().join("main.rmeta"),
    );
    Some(
        compiled
            .ok()?
            .err()?
            .render(Source::AfterOneLine(&root.root_file, text)),
    )
}
