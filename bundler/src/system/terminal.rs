//! Results go to stdout; progress and diagnostics go to stderr. Colour follows the terminal and `NO_COLOR`.

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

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

/// Passes on a part of another program's stderr.
pub fn relayed(text: &str) {
    let _ = anstream::stderr().write_all(harmless(text).as_bytes());
}

pub fn status(verb: &str, text: impl Display) {
    let text = harmless(&text.to_string());
    diagnostic(format_args!("{GOOD}{verb}{GOOD:#} {text}"));
}

pub fn warning(text: impl Display) {
    let text = harmless(&text.to_string());
    diagnostic(format_args!("{DOUBTFUL}warning{DOUBTFUL:#}: {text}"));
}

pub fn error(error: &anyhow::Error) {
    let text = harmless(&format!("{error:#}"));
    diagnostic(format_args!("{BAD}error{BAD:#}: {}", text.trim_end()));
}

/// Drawn only on a terminal.
pub fn progress(name: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style)
        .with_message(harmless(name))
}

/// Another program's text, safe to print: colours stay, and other control codes are spelled out.
pub fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let mut rest = line.trim_end_matches(['\r', '\n']);
        let mut is_coloured = false;
        while let Some(letter) = rest.chars().next() {
            let colour = colour_code(rest);
            match colour {
                Some(code) => safe.push_str(code),
                None if letter.is_control() && letter != '\t' => safe.extend(letter.escape_debug()),
                None => safe.push(letter),
            }
            is_coloured |= colour.is_some();
            rest = &rest[colour.map_or(letter.len_utf8(), str::len)..];
        }
        // Each line ends its own colours, so that any part of the text can be shown alone.
        safe.extend(is_coloured.then_some("\x1b[0m"));
        safe.extend(line.ends_with('\n').then_some('\n'));
    }
    safe
}

/// The escape sequence at the start of `text`, if it sets a colour or a style that can be read.
fn colour_code(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("\x1b[")?;
    let length = rest.find(|letter: char| !letter.is_ascii_digit() && letter != ';')?;
    let mut numbers = rest[..length]
        .split(';')
        .map(|it| it.trim_start_matches('0'));
    while let Some(number) = numbers.next() {
        match number {
            // Conceals the text.
            "8" => return None,
            // A colour by its index, or by three parts.
            "38" | "48" | "58" => {
                let last = if numbers.next()? == "2" { 2 } else { 0 };
                numbers.nth(last)?;
            }
            _ => {}
        }
    }
    rest[length..].starts_with('m').then(|| &text[..length + 3])
}

/// A name in any encoding, as text. Control codes and bytes that are not UTF-8 become `%XX`.
pub fn spelled_out(name: &[u8]) -> String {
    let escaped = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|byte| format!("%{byte:02X}"))
            .collect::<Vec<_>>()
    };
    let mut text = String::with_capacity(name.len());
    for chunk in name.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter.is_control() {
                true => text.extend(escaped(letter.to_string().as_bytes())),
                false => text.push(letter),
            }
        }
        text.extend(escaped(chunk.invalid()));
    }
    text
}

/// A path as the user would type it: relative when it is in or near the current folder.
pub fn shown(path: &Path) -> String {
    let text = |path: &Path| spelled_out(path.as_os_str().as_encoded_bytes());
    let relative =
        near_folders().find_map(|(folder, way)| Some(way + &text(path.strip_prefix(folder).ok()?)));
    match relative {
        Some(relative) if relative.is_empty() => ".".to_owned(),
        relative => relative.unwrap_or_else(|| text(path)),
    }
}

/// A message with the absolute paths in it as [`shown`] gives them.
pub fn with_paths_shown(message: &str) -> String {
    near_folders().fold(message.to_owned(), |message, (folder, way)| {
        let prefix = format!("{}{MAIN_SEPARATOR}", folder.display());
        let mut pieces = message.split(&prefix);
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |done, piece| {
            let last = done.chars().next_back();
            let starts_path =
                last.is_none_or(|last| last.is_whitespace() || "(`'\"".contains(last));
            done + if starts_path { &way } else { &prefix } + piece
        })
    })
}

/// The current folder and the two above it, each with the way there, while that is the shorter name.
fn near_folders() -> impl Iterator<Item = (PathBuf, String)> {
    let current = std::env::current_dir().unwrap_or_default();
    (0..3).map_while(move |depth| {
        let folder = current.ancestors().nth(depth)?;
        let way = format!("..{MAIN_SEPARATOR}").repeat(depth);
        let is_shorter = folder.parent().is_some() && way.len() <= folder.as_os_str().len();
        is_shorter.then(|| (folder.to_owned(), way))
    })
}
