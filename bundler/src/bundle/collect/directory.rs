//! Where `mod` and `include!` look for files, by rustc's rules.

use crate::bundle::limits;
use crate::bundle::sources::Name;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Where the modules declared at some place are looked for.
pub struct Directory {
    /// The file that holds the place.
    pub file: PathBuf,
    base: PathBuf,
    /// For `name.rs`, which keeps its children in `name/`.
    stem: Option<Name>,
    outer: Option<Rc<Directory>>,
}

impl Directory {
    pub fn of_file(file: PathBuf, stem: Option<Name>, outer: Option<Rc<Self>>) -> Rc<Self> {
        let base = file.parent().map(Path::to_path_buf).unwrap_or_default();
        Rc::new(Self {
            file,
            base,
            stem,
            outer,
        })
    }

    fn children(&self) -> PathBuf {
        self.stem
            .map_or_else(|| self.base.clone(), |stem| self.base.join(stem))
    }

    /// Inside `mod name { … }`.
    pub fn of_inline(&self, name: Name, path: Option<&str>) -> Rc<Self> {
        let base = path.map_or_else(|| self.children().join(name), |path| self.base.join(path));
        Rc::new(Self {
            file: self.file.clone(),
            base,
            stem: None,
            outer: self.outer.clone(),
        })
    }

    /// Inside the file of `mod name;`.
    pub fn of_module(self: &Rc<Self>, name: Name, path: Option<&str>) -> Result<Rc<Self>> {
        if let Some(path) = path {
            return Ok(Self::of_file(
                self.base.join(path),
                None,
                Some(self.clone()),
            ));
        }
        let flat = self.children().join(format!("{name}.rs"));
        let nested = self.children().join(name).join("mod.rs");
        match (flat.exists(), nested.exists()) {
            (true, false) => Ok(Self::of_file(flat, Some(name), Some(self.clone()))),
            (false, true) => Ok(Self::of_file(nested, None, Some(self.clone()))),
            (true, true) => bail!(
                "module `{name}` has two files, {} and {}",
                flat.display(),
                nested.display()
            ),
            (false, false) => bail!(
                "no file for module `{name}`: neither {} nor {} exists",
                flat.display(),
                nested.display()
            ),
        }
    }

    /// The file that `include!(path)` and its kin name here.
    pub fn included(&self, path: &str) -> PathBuf {
        self.file.parent().unwrap_or(Path::new("")).join(path)
    }

    pub fn check_nesting(&self) -> Result<()> {
        let outer = || {
            std::iter::successors(self.outer.as_deref(), |directory| {
                directory.outer.as_deref()
            })
        };
        let is_same_file = |other: &Self| {
            other.file.file_name() == self.file.file_name()
                && other
                    .file
                    .canonicalize()
                    .is_ok_and(|path| self.file.canonicalize().is_ok_and(|own| own == path))
        };
        if outer().any(is_same_file) {
            bail!("{} includes itself, in a cycle", self.file.display());
        }
        if outer().count() > limits::MODULE_DEPTH {
            bail!("files are nested more than {} deep", limits::MODULE_DEPTH);
        }
        Ok(())
    }
}
