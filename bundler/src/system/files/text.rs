//! Text files as editors and shells save them.

use super::paths::cannot_read;
use crate::system::terminal::shown;
use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8};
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

/// A file that has to be Unicode, with its line ends as they are.
pub fn read_unicode(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| cannot_read(path))?;
    let (text, _, is_malformed) = UTF_8.decode(&bytes);
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        bail!(
            "{}:{}: this is not UTF-8: save the file as UTF-8",
            shown(path),
            line_number(text.as_bytes(), offset)
        );
    }
    Ok(text.into_owned())
}

/// Like [`read`], for a file that has to be Unicode and need not exist.
pub fn read_optional(path: &Path) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    let text = read_unicode(path)?;
    Ok(Some(String::from_utf8(clean(text.as_bytes()).into())?))
}

pub fn line_number(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count() + 1
}

/// UTF-8 in place of UTF-16, no BOM, no DOS end mark, and every line ended by LF. Borrows when the
/// bytes are so already, or are not text.
pub fn clean(bytes: &[u8]) -> Cow<'_, [u8]> {
    // Without a BOM a sample is just bytes, which the solution must get as they are.
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        let (text, ..) = encoding.decode(bytes);
        let text = text.trim_start_matches('\u{feff}');
        return Cow::Owned(clean(text.as_bytes()).into_owned());
    }
    let is_clean =
        bytes.last().is_none_or(|&byte| byte == b'\n') && memchr::memchr(b'\r', bytes).is_none();
    if is_clean || memchr::memchr(0, bytes).is_some() {
        return Cow::Borrowed(bytes);
    }
    let text = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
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
                char::REPLACEMENT_CHARACTER => "a damaged character",
                _ if letter.is_whitespace() && !letter.is_ascii() => "a space that is not ASCII",
                _ => return None,
            };
            Some((offset, format!("{name} (U+{:04X})", u32::from(letter))))
        })?,
    };
    Some((line_number(text, offset), oddity))
}
