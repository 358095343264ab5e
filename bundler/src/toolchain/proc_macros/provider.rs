//! Builds a procedural macro crate together with the guest.

use super::Kind;
use super::exports::{self, Export};
use crate::pipeline::editions::edits::{self, Edit};
use crate::pipeline::editions::tokens::{self, Token};
use crate::toolchain::cache::{self, Input, Inputs, Key};
use crate::toolchain::crate_graph::{Compilation, CrateGraph, CrateId, announced, read_dep_info};
use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::TokenStream;
use quote::quote;
use serde::{Deserialize, Serialize};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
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
    pub fn load(graph: &CrateGraph, id: CrateId) -> Result<Self> {
        let cached = cache::load::<Self>(CACHE_KIND, graph[id].identity);
        cached
            .filter(|it| it.sources.are_current())
            .map_or_else(|| Self::build(graph, id), Ok)
    }

    pub fn build(graph: &CrateGraph, id: CrateId) -> Result<Self> {
        let subject = format!("the macros of {}", graph[id].package);
        announced("Preparing", &subject, || Self::compile(graph, id))
    }

    fn compile(graph: &CrateGraph, id: CrateId) -> Result<Self> {
        let started = SystemTime::now();
        let krate = &graph[id];
        let folder = krate
            .root_file
            .parent()
            .context("a crate's root is in a folder")?;
        let root = with_absolute_includes(&fs::read_to_string(&krate.root_file)?, folder);
        let text = [
            &root,
            include_str!("guest.rs"),
            &dispatcher(&exports::load(graph, id)?)?,
        ]
        .concat();

        let Compilation {
            mut rustc,
            inputs: mut sources,
        } = graph.compilation(id, |_| true)?;
        let builds = graph.build_folder()?;
        let scratch = tempfile::tempdir_in(&builds)?;
        fs::write(scratch.path().join("root.rs"), text)?;
        // A root from standard input finds its modules in the working directory, so none is copied.
        rustc
            .current_dir(folder)
            .stdin(fs::File::open(scratch.path().join("root.rs"))?);
        rustc.args([
            "-",
            "--crate-type=proc-macro",
            "--extern=proc_macro",
            "--emit=link,dep-info",
        ]);
        // As in a release build.
        rustc.args(["-Cdebug-assertions=off", "-Cstrip=debuginfo"]);
        let output = rustc
            .arg("--out-dir")
            .arg(scratch.path())
            .output()
            .context("could not start rustc")?;
        let errors = String::from_utf8_lossy(&output.stderr)
            .replace("<anon>", &krate.root_file.to_string_lossy());
        ensure!(
            output.status.success(),
            "the macros of `{}` do not build:\n{}",
            krate.package,
            errors.trim_end()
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

/// `include_str!("../README.md")` has no file to be relative to.
fn with_absolute_includes(text: &str, folder: &Path) -> String {
    let mut edits = Vec::new();
    tokens::walk(&tokens::lex(text).unwrap_or_default(), &mut |place| {
        if matches!(
            place.called_macro(),
            Some("include" | "include_str" | "include_bytes")
        ) && let Some(argument) = leading_text(&place.token().children)
            && let Ok(path) = syn::parse_str::<syn::LitStr>(argument.text)
        {
            let absolute = folder.join(path.value());
            edits.push(Edit::replace(
                argument.range.clone(),
                format!("{:?}", absolute.to_string_lossy()),
            ));
        }
    });
    edits::apply(text, edits, [])
}

/// The first token of a path, inside any `concat!`.
fn leading_text<'a>(argument: &'a [Token<'a>]) -> Option<&'a Token<'a>> {
    match argument {
        [name, _, parts, ..] if name.text == "concat" => leading_text(&parts.children),
        _ => argument.first(),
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
        let name = &export.declared.name;
        let arguments = (export.declared.kind == Kind::Attribute).then(|| quote!(arguments,));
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
