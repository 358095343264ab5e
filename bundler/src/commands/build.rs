//! `build`: writes the judge's exact executable, for editors, debuggers and profilers.

use super::judging::Target;
use super::selection::Selection;
use super::status::Status;
use crate::judge::Conditions;
use crate::judge::compiler::{Build, BuildError, Submission};
use crate::system::files::{cannot_read, cannot_write};
use crate::system::terminal::{self, shown};
use crate::toolchain::cache;
use crate::workspace::task::Task;
use anyhow::{Context, Result, ensure};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Write the judge's exact executable, with debug information
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder build 1900a -o a.bin && gdb a.bin
  cargo-ladder a.rs -o a.bin               The same, for an editor that expects rustc")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Where the executable goes
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Build without the judge's marker, so that local debugging code runs
    #[arg(long)]
    local: bool,
    /// Add overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = arguments.selection.one("build")?;
    let profiles = arguments
        .target
        .profiles_for(std::slice::from_ref(&problem))?;
    let task = arguments.target.task(&problem, &profiles)?;
    let output = std::path::absolute(&arguments.output)?;
    ensure_replaceable(&output)?;
    let conditions = Conditions::of(&task);
    let build = Build {
        stack: conditions.limits.stack,
        debug: conditions.debug || arguments.debug,
        local: arguments.local,
    };
    match write(&task, build, &output) {
        Ok(()) => terminal::status("Wrote", shown(&output)),
        Err(BuildError::Other(error)) => return Err(error),
        Err(BuildError::Compile(errors)) => {
            terminal::diagnostic(errors.trim_end());
            return Ok(Status::Failed);
        }
    }
    Ok(Status::Success)
}

fn write(task: &Task, build: Build, output: &Path) -> Result<(), BuildError> {
    let mut submission = Submission::new(task.problem.name.clone(), task.request(None))?;
    submission.verify(build)?;
    if let Err(error) = submission.check_size() {
        terminal::warning(format_args!("{error:#}"));
    }
    submission.executable_for_debugger(build, &saved(task, &submission)?, output)
}

/// A file that holds the bundle, for a debugger to show.
fn saved(task: &Task, submission: &Submission) -> Result<PathBuf> {
    let text = &submission.bundle.text;
    if let Some(path) = task
        .problem
        .output
        .as_ref()
        .filter(|_| !submission.is_too_large())
    {
        task.save(text)?;
        return Ok(std::path::absolute(path)?);
    }
    let path = cache::build_folder(cache::key(text))?.join("main.rs");
    std::fs::write(&path, text).with_context(|| cannot_write(&path))?;
    Ok(path)
}

/// One slip of the finger must not replace a source file.
fn ensure_replaceable(output: &Path) -> Result<()> {
    const ELF_PE_AND_MACH_O: [&[u8]; 3] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe"];
    if !output.exists() {
        return Ok(());
    }
    let mut start = Vec::new();
    if output.is_file() {
        let read = std::fs::File::open(output).and_then(|it| it.take(4).read_to_end(&mut start));
        read.with_context(|| cannot_read(output))?;
    }
    ensure!(
        output.is_file()
            && (start.is_empty() || ELF_PE_AND_MACH_O.iter().any(|it| start.starts_with(it))),
        "{} is not an executable, so it is left as it is: name another file",
        shown(output)
    );
    Ok(())
}
