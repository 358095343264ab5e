//! Edits a bundle's text so that this machine compiles what another world would.

use crate::bundle::sources::Kind;
use crate::bundle::sources::lexer::{Lexeme, lex};
use crate::bundle::syntax::predicate::Options;
use std::ops::Range;

pub const REPLACED_MACROS: [&str; 4] =
    ["cfg", "debug_assert", "debug_assert_eq", "debug_assert_ne"];

/// rustc instantiates nothing behind a constant condition, nor after an assertion that always
/// fails. These versions of the macros have a condition that it cannot see through.
pub fn undecided_macros() -> String {
    let mut text = "const fn ladder_hide(value: bool) -> bool { value }\n".to_owned();
    for name in REPLACED_MACROS {
        let output = match name.strip_prefix("debug_") {
            Some(plain) => {
                format!("if crate::ladder_hide(false) {{ ::core::{plain}!($($input)*); }}")
            }
            None => format!("crate::ladder_hide(::core::{name}!($($input)*))"),
        };
        text += &format!(
            "macro_rules! ladder_{name} {{ ($($input:tt)*) => {{ {output} }} }} use ladder_{name};\n"
        );
    }
    text
}

/// Decides every `cfg` option in `text`, and calls the macros above if `replaces_macros`.
pub fn imitate(text: &str, options: &Options, replaces_macros: bool) -> String {
    let words = Words::of(text);
    let decided = words.options().map(|span| {
        let option: String = span.clone().map(|at| words.text(at)).collect();
        let is_set = option == "true" || options.contains(&option);
        (span, if is_set { "all()" } else { "any()" }.to_owned())
    });
    let calls = (0..words.lexemes.len())
        .filter(|_| replaces_macros)
        .filter_map(|at| words.replaced_call(at));
    words.edited(decided.chain(calls).collect())
}

/// Spells these `cfg` options in capitals, so that `--cfg` can set them. Every offset stays.
pub fn with_options_in_capitals(text: &str, names: &[&str]) -> String {
    let words = Words::of(text);
    let named = words
        .options()
        .map(|it| it.start)
        .filter(|&at| names.contains(&words.text(at)));
    words.edited(
        named
            .map(|at| (at..at + 1, words.text(at).to_uppercase()))
            .collect(),
    )
}

/// A range of words, and what takes their place.
type Edit = (Range<usize>, String);

struct Words<'a> {
    source: &'a str,
    lexemes: Vec<Lexeme>,
}

impl<'a> Words<'a> {
    fn of(source: &'a str) -> Self {
        let lexemes = lex(source).unwrap_or_default();
        Self { source, lexemes }
    }

    fn text(&self, at: usize) -> &str {
        self.lexemes
            .get(at)
            .map_or("", |it| &self.source[it.bytes.clone()])
    }

    fn before(&self, at: usize, distance: usize) -> &str {
        self.text(at.wrapping_sub(distance))
    }

    fn kind(&self, at: usize) -> Option<Kind> {
        self.lexemes.get(at)?.kind
    }

    /// Each `name` or `name = "value"` in a predicate.
    fn options(&self) -> impl Iterator<Item = Range<usize>> {
        // How deep in a predicate's brackets; 0 outside any.
        let mut depth = 0;
        (0..self.lexemes.len()).filter_map(move |at| {
            match (self.kind(at), self.text(at)) {
                (Some(Kind::Open), _) if depth > 0 => depth += 1,
                (Some(Kind::Open), _) => {
                    let keyword = (self.before(at, 2), self.before(at, 1));
                    depth =
                        usize::from(matches!(keyword, ("[", "cfg" | "cfg_attr") | ("cfg", "!")));
                }
                (Some(Kind::Close), _) if depth > 0 => depth -= 1,
                (_, ",") if depth == 1 => depth = 0,
                (Some(Kind::Ident), _)
                    if depth > 0 && matches!(self.before(at, 1), "(" | "[" | "{" | ",") =>
                {
                    let has_value =
                        self.text(at + 1) == "=" && self.kind(at + 2) == Some(Kind::Literal);
                    let end = if has_value { at + 3 } else { at + 1 };
                    return (self.text(end) == "," || self.kind(end) == Some(Kind::Close))
                        .then_some(at..end);
                }
                _ => {}
            }
            None
        })
    }

    fn replaced_call(&self, at: usize) -> Option<Edit> {
        let name = self.text(at);
        let is_call = self.text(at + 1) == "!" && self.kind(at + 2) == Some(Kind::Open);
        (is_call && REPLACED_MACROS.contains(&name)).then_some(())?;
        let is_bare = !matches!(self.before(at, 1), "::" | "$");
        let is_of_std = self.before(at, 1) == "::" && matches!(self.before(at, 2), "std" | "core");
        let start = match (is_bare, is_of_std, self.before(at, 3), self.before(at, 4)) {
            (true, ..) => at,
            (_, true, "::", "" | "{" | "}" | ";") => at - 3,
            (_, true, other, _) if other != "::" => at - 2,
            _ => return None,
        };
        Some((start..at + 1, format!(" crate::ladder_{name}")))
    }

    fn edited(&self, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (span, replacement) in edits {
            text += &self.source[copied..self.lexemes[span.start].bytes.start];
            text += &replacement;
            copied = self.lexemes[span.end - 1].bytes.end;
        }
        text + &self.source[copied..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_predicates_and_assertions_change() {
        let options = Options::from(["windows".to_owned(), "target_os=\"windows\"".to_owned()]);
        for (text, expected) in [
            ("#[cfg(unix)] a.windows(2)", "#[cfg(any())] a.windows(2)"),
            (
                "cfg!(not(target_os = \"windows\"))",
                " crate::ladder_cfg!(not(all()))",
            ),
            ("#[cfg_attr(windows, inline)]", "#[cfg_attr(all(), inline)]"),
            ("#[cfg($m:meta)] x.cfg(unix)", "#[cfg($m:meta)] x.cfg(unix)"),
            (
                "{::std::debug_assert!(a)}",
                "{ crate::ladder_debug_assert!(a)}",
            ),
            (
                "\"debug_assert!(a)\" debug_assert != b",
                "\"debug_assert!(a)\" debug_assert != b",
            ),
        ] {
            assert_eq!(imitate(text, &options, true), expected);
        }
    }
}
