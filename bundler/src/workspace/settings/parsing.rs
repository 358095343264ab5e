//! Reads a settings file, with errors in the user's words.

use crate::system::files::text::{first_oddity, line_number};
use crate::system::terminal::shown;
use anyhow::{Error, Result, anyhow};
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::path::Path;

pub fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    toml_edit::de::from_str(text).map_err(|error| {
        let message = error
            .message()
            .trim_end()
            .replace("unknown field", "unknown setting")
            .replace("unknown variant", "unknown value")
            .replace(
                "expected f64",
                "expected a number, without quotes or a unit",
            )
            .replace(
                "expected a sequence",
                "expected a list, such as [\"a\", \"b\"]",
            )
            .replace(
                "expected usize",
                "expected a whole number, without quotes or a unit",
            );
        fault(
            path,
            text,
            error.span().map_or(0, |span| span.start),
            message,
        )
    })
}

/// Names the file and the line, and quotes the line.
pub fn fault(path: &Path, text: &str, offset: usize, message: impl Display) -> Error {
    let number = line_number(text.as_bytes(), offset);
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let oddity = first_oddity(line.as_bytes())
        .map(|(_, oddity)| format!("; the line has {oddity}"))
        .unwrap_or_default();
    anyhow!(
        "{}:{number}: {message}{oddity}\n{number:>4} | {line}",
        shown(path)
    )
}
