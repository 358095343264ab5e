//! What the pipeline is asked for, and what it hands back.

use super::SourceMap;
use crate::toolchain::crate_graph::{CrateId, Edition, Entry, Preinstalled};
use semver::Version;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Request {
    pub manifest_path: PathBuf,
    pub entry: Entry,
    /// `None` takes the newest edition in the crate graph, at least 2021.
    pub edition: Option<Edition>,
    /// The judge's compiler. `None` leaves out every feature that asks for a version.
    pub rust_version: Option<Version>,
    pub preinstalled: Vec<Preinstalled>,
    pub shake: bool,
    pub minify: bool,
    pub full_licenses: bool,
    /// A name or path whose reason for being kept goes into [`Bundle::explanation`].
    pub why: Option<String>,
}

impl Request {
    /// A readable bundle, shaken by names, for no particular judge.
    pub fn new(manifest_path: PathBuf, entry: Entry) -> Self {
        Self {
            manifest_path,
            entry,
            edition: None,
            rust_version: None,
            preinstalled: Vec::new(),
            shake: true,
            minify: false,
            full_licenses: false,
            why: None,
        }
    }
}

#[derive(Debug)]
pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    pub source_map: SourceMap,
    /// Each starts with `file:line`.
    pub warnings: Vec<String>,
    /// Every file that the text depends on.
    pub inputs: Vec<PathBuf>,
    /// Bytes of the text by source file, largest first.
    pub parts: Vec<(String, usize)>,
    pub explanation: Option<String>,
    /// The crates that the text expects the judge to provide.
    pub preinstalled: Vec<CrateId>,
}
