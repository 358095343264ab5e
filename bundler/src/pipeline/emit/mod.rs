//! Writes the bundle: applies the planned edits to the sources, once.

mod credits;
mod gaps;
mod printer;
pub mod source_map;
mod spacing;
#[cfg(test)]
mod tests;
mod writer;

use super::program::Program;
use super::request::Request;
use super::rewrite::Plan;
use super::sources::Origin;
use crate::system::files::generated::GENERATED_MARK;
use crate::toolchain::crate_graph::Crate;
use writer::Writer;

pub struct Output {
    pub text: String,
    /// The offset of each token in `text`, and where it came from.
    marks: Vec<(u32, Option<Origin>)>,
}

impl Output {
    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.marks.iter().filter_map(|&(_, origin)| origin)
    }
}

pub fn emit(program: &Program, plan: &Plan, request: &Request) -> Output {
    let inlined: Vec<&Crate> = plan
        .inlined_crates
        .iter()
        .map(|&krate| &program.graph[krate])
        .collect();
    let header = format!(
        "{GENERATED_MARK}\n{}",
        credits::credits(&inlined, request.full_licenses)
    );
    printer::print(
        &program.sources,
        plan,
        program.graph,
        Writer::new(header, request.minify),
    )
}
