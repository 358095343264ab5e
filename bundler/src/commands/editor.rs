//! `--open`: shows files in the user's editor.

use crate::system::terminal::shown;
use crate::workspace::settings::Words;
use anyhow::{Context, Result, anyhow, ensure};
use std::path::PathBuf;
use std::process::Command;

pub enum Editor {
    /// With the variable that names it.
    Chosen(&'static str, Words),
    /// Whatever the system opens a `.rs` file with.
    System,
}

impl Editor {
    pub fn find() -> Result<Self> {
        let set = |name| {
            Some((
                name,
                std::env::var(name)
                    .ok()
                    .filter(|it| !it.trim().is_empty())?,
            ))
        };
        let Some((variable, line)) = ["VISUAL", "EDITOR"].into_iter().find_map(set) else {
            return Ok(Self::System);
        };
        let mut words: Words = line.parse().map_err(|why| anyhow!("${variable}: {why}"))?;
        // That is for git, which must know when the editing ends.
        words.arguments.retain(|word| word != "--wait");
        Ok(Self::Chosen(variable, words))
    }

    /// Returns once an editor that runs in the terminal has ended.
    pub fn open(&self, files: &[PathBuf]) -> Result<()> {
        let Self::Chosen(variable, words) = self else {
            return files.iter().try_for_each(|file| {
                open::that_detached(file).with_context(|| {
                    format!("cannot open {}: name your editor in $EDITOR", shown(file))
                })
            });
        };
        let start = |program: &str| {
            let mut command = Command::new(program);
            command.args(&words.arguments).args(files).status()
        };
        let mut ended = start(&words.program);
        if cfg!(windows) {
            // VS Code's `code` is a script there.
            ended = ended.or_else(|_| start(&format!("{}.cmd", words.program)));
        }
        let name = format!("`{}`, the editor in ${variable}", words.program);
        let status = ended.with_context(|| format!("cannot run {name}"))?;
        ensure!(status.success(), "{name}, failed: {status}");
        Ok(())
    }
}
