//! The programs around a solution: checker, interactor, generator and brute force.

use crate::judge::compiler::{Goal, Submission, compile_cpp, tidy_panics};
use crate::judge::sandbox::{Launch, Outcome};
use crate::pipeline::{Request, SourceMap};
use crate::system::files::cannot_read;
use crate::system::terminal::shown;
use crate::system::{Limits, MIB, PYTHON};
use crate::toolchain::crate_graph::Entry;
use crate::workspace::settings::Words;
use crate::workspace::task::Task;
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    BruteForce,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
            Self::BruteForce => "brute force",
        }
    }

    /// The files that play the role without being named in the settings, the most usual first.
    pub fn usual_files(self) -> impl Iterator<Item = String> {
        let stems: &[&str] = match self {
            Self::Checker => &["checker"],
            Self::Interactor => &["interactor"],
            Self::Generator => &["generator", "gen"],
            Self::BruteForce => &["brute_force", "brute"],
        };
        ["rs", "cpp", "py"]
            .into_iter()
            .flat_map(move |extension| stems.iter().map(move |stem| format!("{stem}.{extension}")))
    }
}

pub struct Helper {
    pub launch: Launch,
    role: Role,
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
            Role::Generator => &task.settings.generator,
            Role::BruteForce => &task.settings.brute_force,
        };
        let usual = role.usual_files().find(|name| folder.join(name).is_file());
        let usual = usual.map(|program| Words {
            program,
            arguments: Vec::new(),
        });
        let Some(words) = given.or(set.as_ref()).or(usual.as_ref()) else {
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
        }
        // Generous, and beyond the solution's, so that an interactor is never stopped first.
        let time = solution.wall + Duration::from_secs(10);
        let limits = Limits {
            cpu: time,
            wall: time,
            memory: solution.memory.max(2048 * MIB),
            // Virtual machines and sanitizers reserve terabytes.
            reservable: None,
            stack: 512 * MIB,
            output: solution.output,
        };
        let launch = Launch {
            program: words.program.clone().into(),
            arguments: words.arguments.iter().map(Into::into).collect(),
            env: vec![("RUST_BACKTRACE".to_owned(), "0".to_owned())],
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
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => self.compile_rust(task, path)?,
            Some("cpp" | "cc") => self.launch.program = compile_cpp(&path)?,
            Some("py") => {
                // Python would exit with 2, which a checker's convention takes for a verdict.
                path.metadata().with_context(|| cannot_read(&path))?;
                self.launch.arguments.insert(0, path.into());
                self.launch.program = PYTHON.into();
            }
            _ if path.is_file() => self.launch.program = path,
            _ => {}
        }
        Ok(())
    }

    /// Bundled like a solution, so that it can use the library, but for no judge.
    fn compile_rust(&mut self, task: &Task, path: PathBuf) -> Result<()> {
        path.metadata().with_context(|| cannot_read(&path))?;
        let name = shown(&path);
        let request = Request::new(task.problem.manifest_path.clone(), Entry::File(path));
        let mut submission = Submission::new(name, request, task.profiles.generic())?;
        let built = submission.build(Goal::Executable {
            stack: self.launch.limits.stack,
            debug: false,
        })?;
        self.launch.program = built
            .map_err(|errors| anyhow!("it does not compile\n{errors}"))?
            .context("rustc made no executable")?;
        self.source_map = Some(submission.bundle.source_map);
        Ok(())
    }

    pub fn stderr(&self, outcome: &Outcome) -> String {
        let stderr = outcome.stderr.trim();
        self.source_map
            .as_ref()
            .map_or(stderr.to_owned(), |map| tidy_panics(stderr, map))
    }

    pub fn failure(&self, outcome: &Outcome) -> String {
        format!(
            "the {} failed: {}\n{}",
            self.role.name(),
            outcome.ending(),
            self.stderr(outcome)
        )
    }
}
