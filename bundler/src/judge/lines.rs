//! An input or an output as lines and tokens, in bytes: it need not be UTF-8.

use crate::system::files::text::BOM;

/// Without a BOM and final blank lines.
pub fn content(text: &[u8]) -> &[u8] {
    text.strip_prefix(BOM).unwrap_or(text).trim_ascii_end()
}

/// Without their trailing spaces. An empty text has none.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end)
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}
