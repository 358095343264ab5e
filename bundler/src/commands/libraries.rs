//! A program that only names libraries, for the commands that are about those and not about a problem.

use super::judging::Target;
use crate::bundle::{self, Bundler};
use crate::system::files::{cannot_write, scratch_folder};
use crate::toolchain::crate_graph::{CrateGraph, Entry};
use crate::workspace::{Package, Workspace};
use anyhow::{Context, Result};
use tempfile::TempDir;

pub struct Libraries {
    pub bundler: Bundler,
    _folder: TempDir,
}

impl Libraries {
    /// `choose` picks among the dependencies of the workspace's solutions, or of the package that we are in.
    pub fn open(
        target: &Target,
        choose: impl FnOnce(&CrateGraph) -> Result<Vec<String>>,
    ) -> Result<Self> {
        let package = match Workspace::find() {
            Ok(workspace) => Package::at(&workspace.solutions())?,
            Err(_) => Package::find()?,
        };
        let folder = scratch_folder()?;
        let source = folder.path().join("main.rs");
        let mut problem = package.target(Entry::Bin(None))?;
        problem.entry = Entry::File(source.clone());
        let profiles = target.profiles_for(std::slice::from_ref(&problem))?;
        let request = target.task(&problem, &profiles)?.request(None);
        let names = choose(&CrateGraph::of(&request.query(&request.form))?)?;
        let text = bundle::program_naming(names.iter().map(String::as_str));
        std::fs::write(&source, text).with_context(|| cannot_write(&source))?;
        Ok(Self {
            bundler: Bundler::open(request),
            _folder: folder,
        })
    }
}
