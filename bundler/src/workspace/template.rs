//! What a new solution starts as: `template.rs`, with the problem's facts in its comments.

use super::layout::TEMPLATE;
use crate::system::files::{rust, text};
use anyhow::Result;
use ra_ap_rustc_lexer::TokenKind;
use std::path::Path;

pub const BUILT_IN: &str = include_str!("../../assets/workspace/template.rs");

pub struct Template(String);

impl Template {
    pub fn load(root: &Path) -> Result<Self> {
        match root.join(TEMPLATE) {
            path if path.exists() => text::read_unicode(&path).map(Self),
            _ => Ok(Self(BUILT_IN.to_owned())),
        }
    }

    /// Only comments are filled in: in a string, `{{name}}` already has a meaning.
    pub fn filled(&self, facts: &[(&str, &str)]) -> String {
        let mut source = String::new();
        for (kind, text) in rust::pieces(&self.0) {
            match kind {
                TokenKind::LineComment { .. } => source += &filled_comment(text, facts, false),
                TokenKind::BlockComment { .. } => source += &filled_comment(text, facts, true),
                _ => source += text,
            }
        }
        source
    }
}

fn filled_comment(comment: &str, facts: &[(&str, &str)], is_block: bool) -> String {
    let mut pieces = comment.split("{{");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let fact = piece.split_once("}}").and_then(|(key, after)| {
            let (_, value) = facts.iter().find(|(name, _)| *name == key.trim())?;
            Some((value, after))
        });
        let Some((value, after)) = fact else {
            filled += &format!("{{{{{piece}");
            continue;
        };
        let mut value = value.replace(is_unsafe_in_comment, " ");
        if is_block {
            value = value.replace("*/", "* /").replace("/*", "/ *");
        }
        // Together with its neighbours, a value could still open or close a comment.
        if filled.ends_with(['/', '*']) && (value.is_empty() || value.starts_with(['/', '*', '!']))
        {
            filled.push(' ');
        }
        filled += &value;
        if is_block && value.ends_with(['/', '*']) && after.starts_with(['/', '*']) {
            filled.push(' ');
        }
        filled += after;
    }
    filled
}

/// Line breaks end a comment, and rustc refuses the marks that turn the direction of text.
fn is_unsafe_in_comment(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
