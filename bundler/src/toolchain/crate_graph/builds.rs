//! Has Cargo build a package's dependencies in the cache.

use super::crates::Crate;
use super::programs::{Kind, Program, Programs};
use super::query::Selection;
use super::rebuilds::RebuildGuard;
use super::script_output::ScriptOutput;
use super::settings;
use super::tree::local_packages;
use crate::toolchain::cache::{self, Input};
use crate::toolchain::installation::Toolchain;
use crate::toolchain::paths::folder_of;
use crate::toolchain::process::{complaint, logged};
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, Message, Metadata};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

#[derive(Debug, Serialize, Deserialize)]
pub struct Builder {
    pub toolchain: Toolchain,
    manifest_path: PathBuf,
    workspace_root: PathBuf,
    pub(super) selection: Selection,
    /// By package id.
    local_packages: BTreeMap<String, LocalPackage>,
}

#[derive(Debug, Serialize, Deserialize)]
struct LocalPackage {
    folder: PathBuf,
    /// The key of its table under `[profile.release.package]`.
    profile_key: String,
}

/// Cargo's output for the program itself, or for what runs while it is built.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Side {
    folder: PathBuf,
    /// By package id, as are the other maps. A library's metadata may be in a file of its own.
    libraries: BTreeMap<String, Vec<PathBuf>>,
    pub features: BTreeMap<String, BTreeSet<String>>,
    pub scripts: BTreeMap<String, ScriptOutput>,
    /// What rustc read for each local package.
    pub sources: BTreeMap<String, Vec<Input>>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Build {
    pub program: Side,
    pub tools: Side,
    /// What Cargo and rustc said, if anything but a binary failed.
    pub errors: String,
}

impl Builder {
    /// For a lone file, which has nothing for Cargo to build.
    pub fn without_package(toolchain: Toolchain, file: &Path) -> Self {
        Self {
            toolchain,
            manifest_path: file.to_owned(),
            workspace_root: folder_of(file).to_owned(),
            selection: Selection::default(),
            local_packages: BTreeMap::new(),
        }
    }

    pub fn new(
        toolchain: Toolchain,
        metadata: &Metadata,
        manifest_path: &Path,
        selection: &Selection,
    ) -> Self {
        let workspace_manifest = metadata.workspace_root.join("Cargo.toml");
        let overrides = settings::overridden_packages(workspace_manifest.as_ref());
        // Cargo refuses two overrides of one package under different spellings.
        let spelling = |name: &str| {
            let is_same = |key: &&String| key.split(['@', ':']).next() == Some(name);
            overrides
                .iter()
                .find(is_same)
                .map_or(name, String::as_str)
                .to_owned()
        };
        let local = local_packages(metadata).map(|it| {
            let package = LocalPackage {
                folder: folder_of(it.manifest_path.as_ref()).to_owned(),
                profile_key: spelling(&it.name),
            };
            (it.id.repr.clone(), package)
        });
        Self {
            toolchain,
            manifest_path: manifest_path.to_owned(),
            workspace_root: metadata.workspace_root.clone().into(),
            selection: selection.clone(),
            local_packages: local.collect(),
        }
    }

    /// Runs `cargo check` or `cargo build` on all that the programs of the `root` package depend on.
    pub fn run_on_all(&self, subcommand: &str, root: &Crate, programs: &Programs) -> Result<Build> {
        // Only a target of the package itself makes Cargo resolve features as the real build does.
        let mut usable = programs.iter().filter(|program| {
            let is_on = |it| root.features.contains(it) || self.selection.features.contains(it);
            program.has_dev_dependencies() == self.selection.has_dev_dependencies
                && program.required_features.iter().all(is_on)
                && program.root_file.is_file()
        });
        let package = format!("--package={}", root.cargo.specification);
        let mut arguments = vec![subcommand.to_owned(), package];
        arguments.extend(usable.next().map(Program::argument));
        arguments.extend(self.selection.feature_arguments());
        self.run(&arguments)
    }

    pub fn run(&self, arguments: &[String]) -> Result<Build> {
        let folder = cache::build_folder(self.toolchain.identity)?.join("cargo");
        let build = self.run_in(&folder, arguments)?;
        if !build.is_damaged() {
            return Ok(build);
        }
        std::fs::remove_dir_all(&folder)
            .with_context(|| format!("could not clear the damaged {}", folder.display()))?;
        self.run_in(&folder, arguments)
    }

    fn run_in(&self, folder: &Path, arguments: &[String]) -> Result<Build> {
        let mut cargo = self.toolchain.cargo(&arguments[0], &self.manifest_path);
        cargo.args(&arguments[1..]);
        cargo.args([
            "--release",
            "--offline",
            "--keep-going",
            "--message-format=json",
        ]);
        // Naming the target sets the program's crates apart from those of scripts and macros.
        cargo.args(["--target", &self.toolchain.host]);
        cargo
            .env("CARGO_TARGET_DIR", folder)
            .env("CARGO_BUILD_BUILD_DIR", folder);
        // A bare rustc can link only what is built this way.
        cargo.env("CARGO_PROFILE_RELEASE_LTO", "false");
        cargo.env("CARGO_PROFILE_RELEASE_PANIC", "unwind");
        // Cargo names a local package's output after its path within the workspace, so namesakes
        // in two workspaces would take each other's. A harmless setting of their own parts them.
        // A new value also makes Cargo build them afresh.
        let guard = RebuildGuard::open(&self.workspace_root, folder);
        let salt = (guard.generation as u32 >> 2) + 256;
        for package in self.local_packages.values() {
            let package = toml_edit::Key::new(&package.profile_key);
            cargo.arg(format!(
                "--config=profile.release.package.{package}.codegen-units={salt}"
            ));
        }
        let output = logged(&mut cargo, output_with_progress)?;

        let mut build = Build::default();
        build.program.folder = folder.join(&self.toolchain.host).join("release");
        build.tools.folder = folder.join("release");
        let mut has_broken_binary = false;
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => self.add_artifact(&mut build, artifact),
                Message::BuildScriptExecuted(script) => {
                    let scripts = &mut build.side_of(script.out_dir.as_ref()).scripts;
                    scripts.insert(script.package_id.repr.clone(), ScriptOutput::read(script));
                }
                Message::CompilerMessage(it) if it.message.level == DiagnosticLevel::Error => {
                    if Kind::of(&it.target).is_some() {
                        has_broken_binary = true;
                    } else {
                        build.errors.extend(it.message.rendered);
                    }
                }
                _ => {}
            }
        }
        // A binary is compiled last, so all that it depends on is in order.
        if !output.status.success() && !has_broken_binary {
            build.errors += &complaint(&cargo, &output);
        }
        let is_generated = |it: &Input| matches!(it, Input::File(file) if file.starts_with(folder));
        guard.close(self.local_inputs(&build).filter(|it| !is_generated(it)));
        Ok(build)
    }

    /// What rustc and the build scripts read for the local packages.
    fn local_inputs(&self, build: &Build) -> impl Iterator<Item = Input> {
        [&build.program, &build.tools].into_iter().flat_map(|side| {
            let watched = side.scripts.iter().filter_map(|(id, script)| {
                Some(script.watched_files(&self.local_packages.get(id)?.folder))
            });
            side.sources.values().cloned().chain(watched).flatten()
        })
    }

    fn add_artifact(&self, build: &mut Build, artifact: Artifact) {
        let files = linked_files(&artifact);
        let Some(file) = files
            .last()
            .filter(|_| Kind::of(&artifact.target).is_none())
        else {
            return;
        };
        let (id, side) = (artifact.package_id.repr, build.side_of(file));
        if !artifact.target.is_custom_build() {
            side.features
                .insert(id.clone(), artifact.features.into_iter().collect());
            side.libraries.insert(id.clone(), files.clone());
        }
        if self.local_packages.contains_key(&id) {
            let lists = dep_info_files(file, artifact.target.is_custom_build());
            let sources = lists
                .iter()
                .flat_map(|it| read_dep_info(it, &self.workspace_root));
            side.sources.entry(id).or_default().extend(sources);
        }
    }
}

impl Build {
    fn side_of(&mut self, path: &Path) -> &mut Side {
        if path.starts_with(&self.program.folder) {
            &mut self.program
        } else {
            &mut self.tools
        }
    }

    /// Cargo trusts its own files, so it neither notices nor mends them when they are corrupt.
    fn is_damaged(&self) -> bool {
        let symptoms = ["[E0786]", "(never executed)"];
        let mut scripts = self
            .program
            .scripts
            .values()
            .chain(self.tools.scripts.values());
        symptoms.iter().any(|it| self.errors.contains(it)) || scripts.any(|it| it.is_damaged)
    }

    pub fn script_of(&self, krate: &Crate) -> Result<&ScriptOutput> {
        self.program.scripts.get(&krate.cargo.id).with_context(|| {
            let (manifest, package) = (krate.manifest_path.display(), &krate.package);
            format!(
                "{manifest}: the build script of `{package}` failed:\n{}",
                self.errors
            )
        })
    }

    pub fn library_files(&self) -> impl Iterator<Item = &PathBuf> {
        (self
            .program
            .libraries
            .values()
            .chain(self.tools.libraries.values()))
        .flatten()
    }

    /// The arguments with which a bare rustc finds `externs`, which are names with their package ids.
    pub fn extern_arguments<'a>(
        &self,
        externs: impl IntoIterator<Item = (&'a String, &'a String)>,
        is_for_macros: bool,
    ) -> Result<Vec<OsString>> {
        let joined =
            |prefix: &str, path: &Path| [prefix.as_ref(), path.as_os_str()].join("".as_ref());
        // Cargo promises no layout, only the paths in its messages.
        let folders: BTreeSet<&Path> = self.library_files().map(|it| folder_of(it)).collect();
        let mut arguments: Vec<_> = folders
            .iter()
            .map(|it| joined("-Ldependency=", it))
            .collect();
        for (name, id) in externs {
            let for_program = self.program.libraries.get(id).filter(|_| !is_for_macros);
            let files = (for_program.or(self.tools.libraries.get(id)))
                .with_context(|| format!("`{name}` does not build:\n{}", self.errors))?;
            arguments.extend(
                files
                    .iter()
                    .map(|it| joined(&format!("--extern={name}="), it)),
            );
        }
        Ok(arguments)
    }
}

/// Runs Cargo, and names each crate that it finishes once the wait has become long.
fn output_with_progress(cargo: &mut Command) -> io::Result<Output> {
    const PATIENCE: Duration = Duration::from_secs(3);
    let (started, mut errors) = (Instant::now(), tempfile::tempfile()?);
    cargo.stdin(Stdio::null()).stdout(Stdio::piped());
    let mut child = cargo.stderr(errors.try_clone()?).spawn()?;
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    for line in child
        .stdout
        .take()
        .into_iter()
        .flat_map(|it| BufReader::new(it).split(b'\n'))
    {
        let line = line?;
        if started.elapsed() > PATIENCE
            && let Ok(Message::CompilerArtifact(artifact)) = serde_json::from_slice(&line)
            && !artifact.fresh
            && !artifact.target.is_custom_build()
        {
            log::info!(target: "Built", "{}", artifact.target.name);
        }
        stdout.extend(line.into_iter().chain([b'\n']));
    }
    let status = child.wait()?;
    errors.rewind()?;
    errors.read_to_end(&mut stderr)?;
    Ok(Output {
        status,
        stdout,
        stderr,
    })
}

/// What rustc needs of an artifact in order to link it, or only to check against it.
fn linked_files(artifact: &Artifact) -> Vec<PathBuf> {
    let files = &artifact.filenames;
    let with = |extension| {
        files
            .iter()
            .rfind(|it| it.extension() == Some(extension))
            .cloned()
    };
    let metadata = with("rmeta");
    // Cargo may list an rlib by a name without a hash, which other builds overwrite.
    let rlib = with("rlib").map(|rlib| metadata.as_ref().unwrap_or(&rlib).with_extension("rlib"));
    let mut linked: Vec<_> = rlib
        .or(with(std::env::consts::DLL_EXTENSION))
        .into_iter()
        .chain(metadata)
        .collect();
    if linked.is_empty() {
        linked.extend(files.first().cloned());
    }
    linked.into_iter().map(PathBuf::from).collect()
}

fn dep_info_files(artifact: &Path, is_build_script: bool) -> Vec<PathBuf> {
    if is_build_script {
        let files = folder_of(artifact)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let files = files.map(|file| file.path());
        return files
            .filter(|it| it.extension().is_some_and(|it| it == "d"))
            .collect();
    }
    let stem = artifact.file_stem().unwrap_or_default().to_string_lossy();
    let stems = [stem.strip_prefix("lib").unwrap_or(&stem), &stem];
    stems
        .map(|stem| artifact.with_file_name(format!("{stem}.d")))
        .into()
}

/// The files that rustc says it read when it ran in `folder`.
pub fn read_dep_info(path: &Path, folder: &Path) -> Vec<Input> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let files = lines.filter_map(|line| line.strip_suffix(':'));
    files
        .map(|file| Input::File(folder.join(file.replace("\\ ", " "))))
        .collect()
}
