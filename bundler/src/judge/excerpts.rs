//! Cuts texts of any size and content down to what fits on a screen.

use super::lines::{content, lines};
use crate::system::terminal::{DIM, harmless};

/// Bytes shown of a line of input or output.
pub const WIDTH: usize = 64;

/// The first lines of an input or an output, under a heading.
pub fn excerpt(heading: &str, text: &[u8]) -> String {
    const LINES: usize = 10;
    let mut rows = vec![format!("{DIM}{heading}:{DIM:#}")];
    rows.extend(
        lines(content(text))
            .take(LINES)
            .map(|line| visible(line, 0, WIDTH)),
    );
    match lines(content(text)).count() {
        0 => rows.push(format!("{DIM}(empty){DIM:#}")),
        count if count > LINES => rows.push(format!("{DIM}({} more lines){DIM:#}", count - LINES)),
        _ => {}
    }
    rows.join("\n")
}

/// The first and the last `kept` lines of a program's text under a heading, or nothing for no text.
/// A line is cut after `width` characters.
pub fn ends(heading: &str, text: &str, kept: usize, width: usize) -> String {
    if text.is_empty() {
        return String::new();
    }
    let clipped = |line: &str| match line.char_indices().nth(width) {
        Some((end, _)) => harmless(&line[..end]) + "…",
        None => harmless(line),
    };
    let mut rows: Vec<_> = text.lines().map(clipped).collect();
    if rows.len() > 2 * kept + 1 {
        rows.splice(kept..rows.len() - kept, [format!("{DIM}…{DIM:#}")]);
    }
    format!("{DIM}{heading}:{DIM:#}\n{}", rows.join("\n"))
}

/// At most `width` bytes of a line, including the byte at `focus`, with what cannot be seen escaped.
pub fn visible(line: &[u8], focus: usize, width: usize) -> String {
    let boundary = |at: usize| {
        (at.saturating_sub(3)..=at)
            .rev()
            .find(|&at| line.get(at).is_none_or(|byte| byte & 0xc0 != 0x80))
            .unwrap_or(at)
    };
    let start = if line.len() <= width || focus < width * 3 / 4 {
        0
    } else {
        boundary(focus.min(line.len()) - width / 2)
    };
    let end = boundary(line.len().min(start + width));
    let mut text = if start > 0 { "…" } else { "" }.to_owned();
    for chunk in line[start..end].utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '"' | '\'' | '\\' => text.push(letter),
                _ => text.extend(letter.escape_debug()),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text + if end < line.len() { "…" } else { "" }
}
