//! Builds a procedural macro crate together with the guest.

use super::calls::{Export, Kind, Root};
use crate::toolchain::cache::{self, Input, Inputs, Key};
use crate::toolchain::crate_graph::{Compilation, CrateGraph, CrateId, read_dep_info};
use crate::toolchain::progress::announced;
use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::TokenStream;
use quote::quote;
use serde::{Deserialize, Serialize};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

const CACHE_KIND: &str = "provider";

#[derive(Serialize, Deserialize)]
pub struct Provider {
    /// Covers all that the macros are built from.
    pub identity: Key,
    /// The local files among that.
    pub sources: Inputs,
    library: PathBuf,
    library_as_built: Inputs,
}

impl Provider {
    pub fn load(graph: &CrateGraph, id: CrateId) -> Option<Self> {
        cache::load::<Self>(CACHE_KIND, graph[id].identity).filter(|it| it.sources.are_current())
    }

    pub fn build(
        graph: &CrateGraph,
        id: CrateId,
        root: impl FnOnce() -> Result<Root>,
    ) -> Result<Self> {
        let subject = format!("the macros of {}", graph[id].package);
        announced("Preparing", &subject, || Self::compile(graph, id, root))
    }

    fn compile(
        graph: &CrateGraph,
        id: CrateId,
        root: impl FnOnce() -> Result<Root>,
    ) -> Result<Self> {
        let started = SystemTime::now();
        let krate = &graph[id];
        let folder = krate
            .root_file
            .parent()
            .context("a crate's root is in a folder")?;
        let root = root()?;
        let text = [
            &root.text,
            "\n",
            include_str!("guest.rs"),
            &dispatcher(&root.exports)?,
        ]
        .concat();

        let Compilation {
            mut rustc,
            inputs: mut sources,
        } = Compilation::of_macros(graph, id)?;
        let builds = graph.build_folder()?;
        let scratch = tempfile::tempdir_in(&builds)?;
        fs::write(scratch.path().join("root.rs"), text)?;
        // A root from standard input finds its modules in the working directory, so none is copied.
        rustc
            .current_dir(folder)
            .args(["-", "--emit=link,dep-info"]);
        // As in a release build.
        rustc.args(["-Cdebug-assertions=off", "-Cstrip=debuginfo"]);
        rustc.arg("--out-dir").arg(scratch.path());
        let report = rustc.run_on_stdin(fs::File::open(scratch.path().join("root.rs"))?)?;
        ensure!(
            report.has_compiled,
            "the macros of `{}` do not build:\n{}",
            krate.package,
            (report.rendered_errors()).replace("<anon>", &krate.root_file.to_string_lossy())
        );

        if krate.is_local {
            let mut own = read_dep_info(&scratch.path().join(format!("{}.d", krate.name)), folder);
            own.push(Input::File(krate.root_file.clone()));
            sources.include(&Inputs::record(started, own));
        }
        let identity = cache::key(&(krate.identity, &sources));
        let built = scratch
            .path()
            .join(format!("{DLL_PREFIX}{}{DLL_SUFFIX}", krate.name));
        let name = cache::key(&(identity, include_str!("guest.rs")));
        let library = builds.join(format!("{DLL_PREFIX}macros_{name:032x}{DLL_SUFFIX}"));
        // Windows does not replace a library that another run has loaded, but that one is as good.
        if let Err(error) = fs::rename(built, &library) {
            ensure!(
                library.is_file(),
                "could not write {}: {error}",
                library.display()
            );
        }
        let library_as_built = Inputs::record(started, [Input::Binary(library.clone())]);
        let provider = Self {
            identity,
            sources,
            library,
            library_as_built,
        };
        cache::store(CACHE_KIND, krate.identity, &provider);
        Ok(provider)
    }

    pub fn is_intact(&self) -> bool {
        self.library_as_built.are_current()
    }

    pub fn extern_argument(&self) -> OsString {
        ["provider=".as_ref(), self.library.as_os_str()].join("".as_ref())
    }
}

/// The function through which the guest calls the crate's macros by name.
fn dispatcher(exports: &[Export]) -> Result<String> {
    let parse = |text: &str| {
        text.parse::<TokenStream>()
            .map_err(|error| anyhow!("cannot read `{text}`: {error}"))
    };
    let mut arms = TokenStream::new();
    for export in exports {
        let (function, conditions) = (parse(&export.function)?, parse(&export.conditions)?);
        let name = &export.name;
        let arguments = (export.kind == Kind::Attribute).then(|| quote!(arguments,));
        arms.extend(quote!(#conditions #name => self::#function(#arguments input),));
    }
    let stream = quote!(__ladder_proc_macro::TokenStream);
    let function = quote! {
        fn __ladder_call(name: &str, arguments: #stream, input: #stream) -> #stream {
            match name {
                #arms
                _ => panic!("it is switched off by a `cfg`"),
            }
        }
    };
    Ok(function.to_string())
}
