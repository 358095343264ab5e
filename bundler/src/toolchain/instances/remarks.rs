//! Reads rustc's diagnostics.

use cargo_metadata::diagnostic::Diagnostic;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remark {
    /// The byte that it is about; in a macro's output, that of the outermost call.
    pub offset: usize,
    /// The message and its notes, without any quoted source.
    pub text: String,
}

impl Remark {
    pub(super) fn of(diagnostic: &Diagnostic) -> Option<Self> {
        let primary = diagnostic.spans.iter().find(|span| span.is_primary);
        let calls = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        let parts = std::iter::once(diagnostic).chain(&diagnostic.children);
        let messages: Vec<&str> = parts.map(|it| it.message.as_str()).collect();
        Some(Self {
            offset: calls.last()?.byte_start as usize,
            text: messages.join("\n"),
        })
    }
}
