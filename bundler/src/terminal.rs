//! Results go to stdout; progress and diagnostics go to stderr. Colour follows the terminal and `NO_COLOR`.

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// Prints a line of results. A reader that has gone away changes neither the work nor the exit status.
pub fn result(text: impl Display) {
    let _ = anstream::stdout().write_all(format!("{text}\n").as_bytes());
}

/// Prints text that must arrive whole and unchanged, such as a bundle.
pub fn verbatim(bytes: &[u8]) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to stdout"),
    }
}

pub fn diagnostic(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn status(verb: &str, text: impl Display) {
    diagnostic(format_args!("{GOOD}{verb}{GOOD:#} {text}"));
}

pub fn warning(text: impl Display) {
    diagnostic(format_args!("{DOUBTFUL}warning{DOUBTFUL:#}: {text}"));
}

pub fn error(error: &anyhow::Error) {
    let text = format!("{error:#}");
    diagnostic(format_args!("{BAD}error{BAD:#}: {}", text.trim_end()));
}

/// A path as the user would type it: relative when it is in or near the current folder.
pub fn shown(path: &Path) -> String {
    let current = std::env::current_dir().unwrap_or_default();
    let relative = current
        .ancestors()
        .take(3)
        .enumerate()
        .find_map(|(depth, base)| {
            let rest = base.parent().and(path.strip_prefix(base).ok())?;
            Some(Path::new(&"../".repeat(depth)).join(rest))
        });
    match relative.filter(|relative| relative.as_os_str().len() < path.as_os_str().len()) {
        Some(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
        Some(relative) => relative.display().to_string(),
        None => path.display().to_string(),
    }
}
