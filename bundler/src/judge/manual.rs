//! Runs a solution on the user's own streams, with no verdict and no time limit.

use super::solution::Solution;
use crate::system::files::{cannot_read, cannot_write, scratch_folder, text};
use crate::system::{self, Exit};
use crate::workspace::settings::Settings;
use anyhow::{Context, Result};
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::Stdio;

/// The most of stderr that is held back, for the end of a line or of a backtrace.
const HELD: u64 = 1 << 16;

pub struct Ended {
    pub exit: Exit,
    /// What it wrote to the problem's `output-file`.
    pub output_file: Vec<u8>,
}

/// With no `input`, the solution reads stdin.
pub fn run_by_hand(
    solution: &Solution,
    settings: &Settings,
    input: Option<Vec<u8>>,
    on_stderr: impl Fn(&str),
) -> Result<Ended> {
    let mut launch = solution.quick().map_or_else(|| solution.exact(), Ok)?;
    // Named files must not replace the user's own.
    let has_files = settings.input_file.is_some() || settings.output_file.is_some();
    let scratch = has_files.then(scratch_folder).transpose()?;
    if let Some(scratch) = &scratch {
        launch.folder = scratch.path().to_owned();
    }
    let stdin = match (&settings.input_file, input) {
        (Some(name), input) => {
            let path = launch.folder.join(&name.0);
            fs::write(&path, input.map_or_else(all_of_stdin, Ok)?)
                .with_context(|| cannot_write(&path))?;
            Stdio::null()
        }
        (None, Some(input)) => in_file(&input)
            .with_context(|| cannot_write(&std::env::temp_dir()))?
            .into(),
        (None, None) => Stdio::inherit(),
    };
    log::debug!("running {launch}");
    let mut command = launch.command();
    system::limit_memory(command.stdin(stdin).stderr(Stdio::piped()), launch.limits);
    let mut child = command.spawn().context("cannot run the solution")?;
    relay(
        child.stderr.take().context("stderr is piped")?,
        solution,
        on_stderr,
    )?;
    let exit = system::exit_of(child.wait()?);
    let mut output_file = Vec::new();
    if let Some(name) = &settings.output_file {
        match fs::read(launch.folder.join(&name.0)) {
            Ok(output) => output_file = output,
            Err(_) => log::warn!("the solution did not write {}", name.0),
        }
    }
    Ok(Ended { exit, output_file })
}

fn all_of_stdin() -> Result<Vec<u8>> {
    let mut input = Vec::new();
    io::stdin()
        .read_to_end(&mut input)
        .with_context(|| cannot_read("stdin".as_ref()))?;
    Ok(text::clean(&input).into_owned())
}

fn in_file(input: &[u8]) -> io::Result<fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind().map(|()| file)
}

/// Passes stderr on line by line, with panics at the original file and line.
fn relay(stderr: impl Read, solution: &Solution, on_stderr: impl Fn(&str)) -> io::Result<()> {
    let mut stderr = BufReader::new(stderr);
    let mut held = Vec::new();
    loop {
        let start = held.len();
        let has_ended = stderr.by_ref().take(HELD).read_until(b'\n', &mut held)? == 0;
        // A backtrace is tidied as a whole, and its frames are indented.
        let is_frame = start == 0 || held[start..].starts_with(b" ");
        if !has_ended
            && is_frame
            && held.starts_with(b"stack backtrace:")
            && held.len() < HELD as usize
        {
            continue;
        }
        on_stderr(&solution.tidy(&String::from_utf8_lossy(&held)));
        held.clear();
        if has_ended {
            return Ok(());
        }
    }
}
