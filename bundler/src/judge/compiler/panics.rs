//! Shows a program's panics at the original file and line.

use super::places::place;
use crate::bundle::SourceMap;
use crate::toolchain::rustc::SOURCE;

/// Also drops std's own frames from a backtrace, and the advice on a variable that we set.
pub fn tidy_panics(stderr: &str, map: &SourceMap) -> String {
    let mut kept = Vec::new();
    for line in stderr.split_inclusive('\n') {
        if line.starts_with(' ') && line.trim_start().starts_with("at /rustc/") {
            kept.pop();
        } else if !(line.starts_with("note: ") && line.contains("`RUST_BACKTRACE=")) {
            kept.push(line);
        }
    }
    relocate(&kept.concat(), SOURCE, |line, column| {
        place(map, line, column)
    })
}

/// Rewrites each `FILE:LINE:COLUMN` that a panic, a backtrace or `dbg!` printed.
pub fn relocate(
    stderr: &str,
    file: &str,
    place: impl Fn(usize, usize) -> Option<String>,
) -> String {
    fn number(text: &str) -> Option<(usize, &str)> {
        let digits = text.strip_prefix(':')?;
        let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
        Some((digits[..digits.len() - rest.len()].parse().ok()?, rest))
    }
    let mut pieces = stderr.split(file);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let start = result
            .rfind([' ', '[', '\n'])
            .map_or(0, |before| before + 1);
        let relocated = number(piece).and_then(|(line, rest)| {
            // Backtraces on Windows have no columns.
            let (column, rest) = number(rest).unwrap_or((1, rest));
            Some(place(line, column)? + rest)
        });
        match relocated {
            Some(relocated) => result.replace_range(start.., &relocated),
            None => result.extend([file, piece]),
        }
    }
    result
}
