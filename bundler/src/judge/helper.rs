//! The programs around a solution: checker, interactor, tester, generator, brute force, and a rival to hack.

use super::compiler::{Build, Submission, tidy_panics};
use super::cpp::compile_cpp;
use super::sandbox::{Finished, Launch};
use crate::bundle::{Request, SourceMap};
use crate::system::files::cannot_read;
use crate::system::terminal::{harmless, shown};
use crate::system::{Limits, MIB, PYTHON};
use crate::toolchain::crate_graph::Entry;
use crate::workspace::settings::Words;
use crate::workspace::task::Task;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
    /// It starts the solution itself.
    Tester,
    Generator,
    BruteForce,
    /// Someone else's solution.
    Rival,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Tester => "tester",
            Self::Generator => "generator",
            Self::BruteForce => "brute force",
            Self::Rival => "program to hack",
        }
    }

    /// Its setting, and its flag.
    pub fn key(self) -> String {
        self.name().replace(' ', "-")
    }

    /// The files that play the role without being named in the settings, the most usual first.
    pub fn usual_files(self) -> impl Iterator<Item = String> {
        let stems: &[&str] = match self {
            Self::Checker => &["checker"],
            Self::Interactor => &["interactor"],
            Self::Generator => &["generator", "gen"],
            Self::BruteForce => &["brute_force", "brute"],
            Self::Tester | Self::Rival => &[],
        };
        ["rs", "cpp", "py"]
            .into_iter()
            .flat_map(move |extension| stems.iter().map(move |stem| format!("{stem}.{extension}")))
    }
}

pub struct Helper {
    pub launch: Launch,
    pub role: Role,
    source_map: Option<SourceMap>,
}

impl Helper {
    /// The program that the command line gives, else the settings, else a usual file. `solution` has the solution's limits.
    pub fn find(
        task: &Task,
        role: Role,
        given: Option<&Words>,
        solution: &Limits,
    ) -> Result<Option<Self>> {
        let mut folder = task.problem.folder.clone();
        let set = match role {
            Role::Checker => &task.settings.checker,
            Role::Interactor => &task.settings.interactor,
            Role::Tester => &task.settings.tester,
            Role::Generator => &task.settings.generator,
            Role::BruteForce => &task.settings.brute_force,
            Role::Rival => &None,
        };
        let usual = role.usual_files().find(|name| folder.join(name).is_file());
        let usual = usual.map(|program| Words {
            program,
            arguments: Vec::new(),
        });
        let workspace = task.settings.inherited_from(&role.key());
        // The problem's own file outranks the workspace's default.
        let set = set
            .as_ref()
            .filter(|_| workspace.is_none() || usual.is_none());
        let Some(words) = given.or(set).or(usual.as_ref()) else {
            return Ok(None);
        };
        let names_file_in = |folder: &Path| {
            words
                .arguments
                .iter()
                .chain([&words.program])
                .any(|word| Path::new(word).is_relative() && folder.join(word).is_file())
        };
        if given.is_some() && (names_file_in(Path::new(".")) || !names_file_in(&folder)) {
            folder = std::env::current_dir()?;
        } else if let Some(root) =
            workspace.filter(|root| names_file_in(root) && !names_file_in(&folder))
        {
            folder = root.to_owned();
        }
        // Generous, and beyond the solution's, so that an interactor is never stopped first.
        let time = solution.wall + Duration::from_secs(10);
        let limits = Limits {
            cpu: time,
            wall: time,
            memory: solution.memory.max(2048 * MIB),
            // Virtual machines and sanitizers reserve terabytes.
            reservable: None,
            writable: None,
            stack: if role == Role::Rival {
                solution.stack
            } else {
                512 * MIB
            },
            output: solution.output,
        };
        let launch = Launch {
            program: words.program.clone().into(),
            arguments: words.arguments.iter().map(Into::into).collect(),
            env: vec![("RUST_BACKTRACE".to_owned(), "0".to_owned())],
            inherits_env: true,
            folder,
            limits,
        };
        let mut helper = Self {
            launch,
            role,
            source_map: None,
        };
        helper
            .make_runnable(task)
            .with_context(|| format!("cannot build the {}", role.name()))?;
        Ok(Some(helper))
    }

    fn make_runnable(&mut self, task: &Task) -> Result<()> {
        let path = std::path::absolute(self.launch.folder.join(&self.launch.program))?;
        let extension = path
            .extension()
            .and_then(|it| it.to_str())
            .map(str::to_owned);
        let extension = extension.as_deref();
        match extension {
            Some("rs") => self.compile_rust(task, path)?,
            Some("cpp" | "cc") => {
                // Most judges define it, and many solutions read a local file without it.
                let flags = (self.role == Role::Rival).then(|| "-DONLINE_JUDGE".into());
                self.launch.program =
                    compile_cpp(&path, flags.into_iter().collect(), self.launch.limits.stack)?;
            }
            Some("py") => {
                // Python would exit with 2, which a checker's convention takes for a verdict.
                path.metadata().with_context(|| cannot_read(&path))?;
                self.launch.arguments.insert(0, path.into());
                self.launch.program = PYTHON.into();
            }
            _ if path.is_file() => self.launch.program = path,
            _ => {}
        }
        if self.role == Role::Rival {
            // An interpreter may need the user's variables.
            self.launch.inherits_env = !matches!(extension, Some("rs" | "cpp" | "cc"));
            // It runs in an empty folder, as a solution does.
            for argument in &mut self.launch.arguments {
                let file = self.launch.folder.join(&argument);
                if file.is_file() {
                    *argument = std::path::absolute(file)?.into();
                }
            }
        }
        Ok(())
    }

    /// Bundled like a solution, so that it can use the library, but for no judge unless it is a rival.
    fn compile_rust(&mut self, task: &Task, path: PathBuf) -> Result<()> {
        path.metadata().with_context(|| cannot_read(&path))?;
        let name = shown(&path);
        // A file in no package stands for its own manifest.
        let manifest_path = match &task.problem.manifest_path {
            lone if lone.extension() == path.extension() => path.clone(),
            manifest_path => manifest_path.clone(),
        };
        let profile = match self.role {
            Role::Rival => task.profile,
            _ => task.profiles.generic(),
        };
        let request = Request::new(manifest_path, Entry::File(path), profile.judge());
        let mut submission = Submission::new(name, request)?;
        self.launch.program = submission.executable(Build {
            stack: self.launch.limits.stack,
            ..Build::default()
        })?;
        self.source_map = Some(submission.bundle.source_map);
        Ok(())
    }

    pub fn stderr(&self, finished: &Finished) -> String {
        let stderr = finished.stderr.trim();
        let tidied = self.source_map.as_ref().map(|map| tidy_panics(stderr, map));
        harmless(tidied.as_deref().unwrap_or(stderr))
    }

    pub fn failure(&self, finished: &Finished) -> String {
        format!(
            "the {} failed: {}\n{}",
            self.role.name(),
            finished.ending(),
            self.stderr(finished)
        )
    }
}
