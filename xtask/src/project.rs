//! The repository's folders and problems.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, thread};
use xshell::{Cmd, Shell};

pub fn repository() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.parent().unwrap_or(package)
}

pub fn target_folder() -> PathBuf {
    repository().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A shell in the repository's root.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(repository());
    Ok(shell)
}

/// Without the build products in it.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    let entries = walkdir::WalkDir::new(from).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != "target") {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

/// Uses every core, and stops at the first error.
pub fn for_each<T: Sync>(items: &[T], job: impl Fn(&T) -> Result<()> + Sync) -> Result<()> {
    let queue = Mutex::new(items.iter());
    let next = || queue.lock().ok()?.next();
    let work = || std::iter::from_fn(next).try_for_each(&job);
    thread::scope(|scope| {
        let cores = thread::available_parallelism()?.get();
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| {
            worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

/// A folder of `solutions/`.
pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
}

impl Problem {
    pub fn all() -> Result<Vec<Self>> {
        let folders = shell()?.read_dir("solutions")?.into_iter();
        let problem = |folder: PathBuf| {
            let name = folder.file_name()?.to_string_lossy().into_owned();
            folder
                .join("solution.rs")
                .exists()
                .then_some(Self { name, folder })
        };
        Ok(folders.filter_map(problem).collect())
    }

    pub fn bundle(&self) -> PathBuf {
        self.folder.join("main.rs")
    }

    /// `program` makes the command for each sample.
    pub fn check_samples<'a>(&self, shell: &Shell, program: impl Fn() -> Cmd<'a>) -> Result<()> {
        let mut inputs = shell.read_dir(self.folder.join("samples"))?;
        inputs.retain(|path| path.extension().is_some_and(|it| it == "in"));
        ensure!(!inputs.is_empty(), "{} has no samples", self.name);
        for input in inputs {
            let place = || input.display().to_string();
            let output = program()
                .stdin(fs::read(&input)?)
                .read()
                .with_context(place)?;
            let answer = shell.read_file(input.with_extension("out"))?;
            ensure!(
                output.split_whitespace().eq(answer.split_whitespace()),
                "{}: wrong output:\n{output}",
                place()
            );
        }
        Ok(())
    }
}
