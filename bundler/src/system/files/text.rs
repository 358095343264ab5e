//! Text files as editors and shells save them.

use super::cannot_read;
use crate::system::terminal::shown;
use anyhow::{Context, Result, anyhow};
use std::borrow::Cow;
use std::path::Path;

pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// The file as a judge would store it: see [`clean`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = std::fs::read(path).with_context(|| cannot_read(path))?;
    Ok(match clean(&bytes) {
        Cow::Owned(cleaned) => cleaned,
        Cow::Borrowed(_) => bytes,
    })
}

/// Like [`read`], for a file that has to be Unicode and need not exist.
pub fn read_optional(path: &Path) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    String::from_utf8(read(path)?).map(Some).map_err(|error| {
        let line = line_number(error.as_bytes(), error.utf8_error().valid_up_to());
        anyhow!(
            "{}:{line}: this is not UTF-8: save the file as UTF-8",
            shown(path)
        )
    })
}

pub fn line_number(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1
}

/// UTF-8 in place of UTF-16, no BOM, no DOS end mark, and every line ended by LF. Borrows when the
/// bytes are so already, or are not text.
pub fn clean(bytes: &[u8]) -> Cow<'_, [u8]> {
    if let Some(decoded) = decode_utf16(bytes) {
        return Cow::Owned(clean(decoded.as_bytes()).into_owned());
    }
    let is_clean = !bytes.starts_with(BOM)
        && bytes.last().is_none_or(|&byte| byte == b'\n')
        && memchr::memchr(b'\r', bytes).is_none();
    if is_clean || memchr::memchr(0, bytes).is_some() {
        return Cow::Borrowed(bytes);
    }
    let mut text = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
    while let Some(rest) = text.strip_prefix(BOM) {
        text = rest;
    }
    let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    let mut cleaned = Vec::with_capacity(text.len() + 1);
    for line in text.split_inclusive(|&byte| byte == line_end) {
        let end = line
            .iter()
            .rposition(|byte| !b"\r\n".contains(byte))
            .map_or(0, |last| last + 1);
        cleaned.extend_from_slice(&line[..end]);
        cleaned.push(b'\n');
    }
    Cow::Owned(cleaned)
}

/// Windows PowerShell's `>` and Notepad's "Unicode" write UTF-16 with a BOM.
fn decode_utf16(bytes: &[u8]) -> Option<String> {
    let (units, []) = bytes.as_chunks() else {
        return None;
    };
    let decode = match units.first()? {
        [0xff, 0xfe] => u16::from_le_bytes,
        [0xfe, 0xff] => u16::from_be_bytes,
        _ => return None,
    };
    char::decode_utf16(units[1..].iter().copied().map(decode))
        .collect::<Result<_, _>>()
        .ok()
}

/// The line and a description of the first thing that comes from a web page or a word processor, not from a judge.
pub fn first_oddity(text: &[u8]) -> Option<(usize, String)> {
    if let Some(offset) = memchr::memchr(0, text) {
        return Some((
            line_number(text, offset),
            "a NUL byte, so it may be UTF-16: save it as UTF-8".to_owned(),
        ));
    }
    let (offset, oddity) = match str::from_utf8(text) {
        Err(error) => (error.valid_up_to(), "bytes that are not UTF-8".to_owned()),
        Ok(text) => text.char_indices().find_map(|(offset, letter)| {
            let name = match letter {
                '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
                    "an invisible character"
                }
                '\u{2010}'..='\u{2015}' | '\u{2212}' => "a typographic dash",
                '\u{2018}'..='\u{201f}' => "a typographic quote",
                '\u{ff01}'..='\u{ff5e}' => "a full-width character",
                _ if letter.is_whitespace() && !letter.is_ascii() => "a space that is not ASCII",
                _ => return None,
            };
            Some((offset, format!("{name} (U+{:04X})", u32::from(letter))))
        })?,
    };
    Some((line_number(text, offset), oddity))
}
