//! Writes the bundle: applies the planned edits to the sources, once.

mod credits;
mod gaps;
mod output;
mod parts;
mod printer;
pub mod source_map;
mod spacing;
mod statements;
#[cfg(test)]
mod tests;
mod writer;

pub use output::Output;

use super::program::Program;
use super::request::Layout;
use super::rewrite::Plan;
use crate::system::files::generated::{UNSEALED_MARK, seal};
use crate::toolchain::crate_graph::Crate;
use writer::{Style, Writer};

pub fn emit(program: &Program, plan: &Plan, layout: Layout, full_licenses: bool) -> Output {
    let inlined: Vec<&Crate> = plan
        .inlined_crates
        .iter()
        .map(|&krate| &program.graph[krate])
        .collect();
    let header = format!(
        "{UNSEALED_MARK}\n{}",
        credits::credits(&inlined, full_licenses)
    );
    let (solution, dependencies) = match layout {
        Layout::Minified => (Style::Minified, Style::Minified),
        Layout::Compact => (Style::AsTyped, Style::Compact),
        Layout::AsTyped => (Style::AsTyped, Style::AsTyped),
    };
    let mut output = printer::print(program, plan, Writer::new(header, solution), dependencies);
    seal(&mut output.text);
    output.parts = parts::parts(output.sizes(), &program.sources, &program.graph);
    output
}
