//! The comment by which a user accepts that a line may behave differently in the bundle.

use crate::bundle::sources::{Origin, Sources};

pub const ALLOW_MARKER: &str = "ladder:allow";

/// Whether the marker is in a comment on the token's line, or in one that stands alone above it.
pub fn is_allowed(sources: &Sources, token: Origin) -> bool {
    let token = sources.written(token);
    let (text, offset) = (&sources.file_of(token).text, sources.spelling(token).start);
    let start = text[..offset as usize].rfind('\n').map_or(0, |at| at + 1);
    let own = text[start..].lines().next().unwrap_or_default();
    let above = text[..start].lines().next_back().unwrap_or_default();
    let is_marked = |line: &str| {
        line.split_once("//")
            .is_some_and(|it| it.1.contains(ALLOW_MARKER))
    };
    is_marked(own) || above.trim_start().starts_with("//") && is_marked(above)
}
