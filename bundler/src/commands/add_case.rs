//! `add-case`: adds a sample, from files or from pasted text.

use super::selection::Selection;
use super::status::Status;
use crate::system::files::text;
use crate::system::terminal::{self, BOLD};
use crate::workspace::{Added, Cases, Sample};
use anyhow::{Context, Result, ensure};
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

/// A Linux terminal drops what comes after this many bytes of a line.
const LONGEST_PASTED_LINE: usize = 4095;

/// Add a sample, from files or from pasted text
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder add-case 1900a              Paste the input, then the answer
  cargo ladder add-case 1900a --input big.txt --answer big.ans
  python3 big.py | cargo ladder add-case 1900a")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// The file with the input [default: stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The file with the answer, or `-` for stdin [default: pasted after a pasted input, else none]
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = arguments.selection.one("add-case")?;
    let settings = problem.settings()?;
    // Numbers alone are the imported transcripts' names.
    let prefix = if settings.interactive { "own-" } else { "" };
    let sample = read_sample(arguments, !settings.interactive)?;
    let (input, added) = Cases::of(&problem, &settings).add(prefix, &sample)?;
    match added {
        Added::New if sample.answer.is_some() => terminal::status("Added", input),
        Added::New => terminal::status("Added", format_args!("{input}, without an answer")),
        Added::Answer => terminal::status("Added", format_args!("an answer to {input}")),
        Added::Known => terminal::diagnostic(format_args!("{input} is that case already.")),
        Added::Contradicted => return Ok(Status::Failed),
    }
    Ok(Status::Success)
}

fn read_sample(arguments: &Arguments, wants_answer: bool) -> Result<Sample> {
    let is_file = |path: &&PathBuf| *path != Path::new("-");
    let [input_file, answer_file] =
        [&arguments.input, &arguments.answer].map(|path| path.as_ref().filter(is_file));
    let is_terminal = std::io::stdin().is_terminal();
    let is_answer_on_stdin = match arguments.answer {
        Some(_) => answer_file.is_none(),
        None => input_file.is_none() && is_terminal && wants_answer,
    };
    ensure!(
        is_terminal || input_file.is_some() || !is_answer_on_stdin,
        "the input and the answer cannot both come from a pipe: name a file for one"
    );
    // Before anything is pasted, which a wrong path would waste.
    let mut answer = answer_file.map(|path| text::read(path)).transpose()?;
    let input = match input_file {
        Some(path) => text::read(path)?,
        None => pasted("the input")?,
    };
    ensure!(
        input_file.is_some() || answer.is_some() || !input.trim_ascii().is_empty(),
        "the input is empty, so no case was added"
    );
    if is_answer_on_stdin {
        let pasted = pasted("the answer, if you know it")?;
        answer = (!pasted.trim_ascii().is_empty()).then_some(pasted);
    }
    Ok(Sample { input, answer })
}

fn pasted(what: &str) -> Result<Vec<u8>> {
    let mut stdin = std::io::stdin();
    if stdin.is_terminal() {
        let keys = if cfg!(windows) {
            "Ctrl-Z, Enter"
        } else {
            "Ctrl-D"
        };
        terminal::diagnostic(format_args!(
            "{BOLD}Paste {what}. Then press {keys} on a new line.{BOLD:#}"
        ));
    }
    let mut bytes = Vec::new();
    stdin.read_to_end(&mut bytes).context("cannot read stdin")?;
    let mut lines = bytes.split(|&byte| byte == b'\n');
    ensure!(
        !stdin.is_terminal() || lines.all(|line| line.len() != LONGEST_PASTED_LINE),
        "the terminal has cut a line at {LONGEST_PASTED_LINE} bytes: save the text in a file, and pass --input or --answer"
    );
    Ok(text::clean(&bytes).into_owned())
}
