//! Turns a Cargo binary into one source file.

pub mod crate_graph;
mod editions;
mod emit;
mod proc_macros;
mod request;

pub use emit::source_map::SourceMap;
pub use request::{Bundle, GENERATED_MARK, Preinstalled, Request};

pub fn bundle(request: &Request) -> anyhow::Result<Bundle> {
    let crate_graph::Entry::File(path) = &request.entry else {
        anyhow::bail!("only single files can be bundled yet");
    };
    Ok(Bundle {
        text: format!(
            "{}\n{}",
            request::GENERATED_MARK,
            std::fs::read_to_string(path)?
        ),
        edition: request.edition.unwrap_or(crate_graph::Edition::E2021),
        source_map: SourceMap::default(),
        warnings: Vec::new(),
        inputs: vec![path.clone()],
        parts: Vec::new(),
        explanation: None,
        preinstalled: Vec::new(),
    })
}
