//! Shows the items in rustc's messages by the paths that users type, not by the bundle's.

use crate::toolchain::rustc::Report;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::HashMap;

/// By each ending of a path in the bundle, as rustc shortens those. `None` if it could be several items.
pub struct TypedPaths(HashMap<String, Option<String>>);

impl TypedPaths {
    /// Each pair is a path in the bundle, and the typed one.
    pub fn new(pairs: Vec<(String, String)>) -> Self {
        let mut endings: HashMap<String, Option<String>> = HashMap::new();
        for (in_bundle, typed) in pairs {
            let segments: Vec<&str> = in_bundle.split("::").collect();
            let short = (0..segments.len() - 1).map(|from| segments[from..].join("::"));
            let from_root = [0, 1].map(|from| format!("crate::{}", segments[from..].join("::")));
            for ending in short.chain(from_root) {
                let known = endings.entry(ending).or_insert_with(|| Some(typed.clone()));
                known.take_if(|it| *it != typed);
            }
        }
        Self(endings)
    }

    pub fn apply(&self, report: &mut Report) {
        report.diagnostics.iter_mut().for_each(|it| self.reword(it));
    }

    fn reword(&self, diagnostic: &mut Diagnostic) {
        let spans = diagnostic.spans.iter_mut();
        let texts = spans.flat_map(|it| it.label.iter_mut().chain(&mut it.suggested_replacement));
        for text in texts.chain([&mut diagnostic.message]) {
            let is_in_path = |it: char| it.is_alphanumeric() || it == '_' || it == ':';
            *text = (text
                .split_inclusive(|it| !is_in_path(it))
                .map(|it| self.with_typed_start(it)))
            .collect();
        }
        diagnostic
            .children
            .iter_mut()
            .for_each(|it| self.reword(it));
    }

    /// Replaces the longest path that `text` starts with.
    fn with_typed_start(&self, text: &str) -> String {
        let ends = text
            .rmatch_indices(|it: char| !it.is_alphanumeric() && it != '_')
            .map(|it| it.0);
        let typed = |end: usize| Some(self.0.get(&text[..end])?.clone()? + &text[end..]);
        [text.len()]
            .into_iter()
            .chain(ends)
            .find_map(typed)
            .unwrap_or_else(|| text.to_owned())
    }
}
