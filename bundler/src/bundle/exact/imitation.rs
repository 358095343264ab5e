//! Edits a bundle's text so that this machine compiles what another world would.

use super::predicate::Options;
use crate::bundle::sources::Kind;
use crate::bundle::sources::lexer::lex;
use std::ops::Range;

pub const DEBUG_ASSERTIONS: [&str; 3] = ["debug_assert", "debug_assert_eq", "debug_assert_ne"];

/// rustc instantiates nothing behind a constant condition, nor after an assertion that always
/// fails. With a condition that it cannot see through, one probe serves debug and release builds.
pub fn assertions_for_both_builds() -> String {
    let mut text = "const fn ladder_is_debug() -> bool { false }\n".to_owned();
    for name in DEBUG_ASSERTIONS {
        let plain = name.trim_start_matches("debug_");
        text += &format!(
            "macro_rules! ladder_{name} {{ ($($input:tt)*) => {{
                if crate::ladder_is_debug() {{ ::core::{plain}!($($input)*); }}
            }} }}
            use ladder_{name};\n"
        );
    }
    text
}

/// Decides every `cfg` option in `text`, and calls the assertions above if `replaces_assertions`.
pub fn imitate(text: &str, options: &Options, replaces_assertions: bool) -> String {
    let lexemes = lex(text).unwrap_or_default();
    let word = |at: usize| lexemes.get(at).map_or("", |it| &text[it.bytes.clone()]);
    let kind = |at: usize| lexemes.get(at).and_then(|it| it.kind);
    let before = |at: usize, distance: usize| word(at.wrapping_sub(distance));
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    // How deep in a predicate's brackets; 0 outside any.
    let mut depth = 0;
    for at in 0..lexemes.len() {
        match (kind(at), word(at)) {
            (Some(Kind::Open), _) if depth > 0 => depth += 1,
            (Some(Kind::Open), _) => {
                let keyword = (before(at, 2), before(at, 1));
                depth = usize::from(matches!(keyword, ("[", "cfg" | "cfg_attr") | ("cfg", "!")));
            }
            (Some(Kind::Close), _) if depth > 0 => depth -= 1,
            (_, ",") if depth == 1 => depth = 0,
            (Some(Kind::Ident), name)
                if depth > 0 && matches!(before(at, 1), "(" | "[" | "{" | ",") =>
            {
                let has_value = word(at + 1) == "=" && kind(at + 2) == Some(Kind::Literal);
                let end = if has_value { at + 3 } else { at + 1 };
                if word(end) == "," || kind(end) == Some(Kind::Close) {
                    let is_set = name == "true"
                        || options.contains(&(at..end).map(word).collect::<String>());
                    edits.push((at..end, if is_set { "all()" } else { "any()" }.to_owned()));
                }
            }
            (_, name) if replaces_assertions && DEBUG_ASSERTIONS.contains(&name) => {
                let is_bare = !matches!(before(at, 1), "::" | "$");
                let is_of_std = before(at, 1) == "::" && matches!(before(at, 2), "std" | "core");
                let start = match (is_bare, is_of_std, before(at, 3), before(at, 4)) {
                    (true, ..) => at,
                    (_, true, "::", "" | "{" | "}" | ";") => at - 3,
                    (_, true, other, _) if other != "::" => at - 2,
                    _ => continue,
                };
                if word(at + 1) == "!" && kind(at + 2) == Some(Kind::Open) {
                    edits.push((start..at + 1, format!(" crate::ladder_{name}")));
                }
            }
            _ => {}
        }
    }
    let (mut imitation, mut copied) = (String::new(), 0);
    for (span, replacement) in edits {
        imitation += &text[copied..lexemes[span.start].bytes.start];
        imitation += &replacement;
        copied = lexemes[span.end - 1].bytes.end;
    }
    imitation + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_predicates_and_assertions_change() {
        let options = Options::from(["windows".to_owned(), "target_os=\"windows\"".to_owned()]);
        for (text, expected) in [
            ("#[cfg(unix)] a.windows(2)", "#[cfg(any())] a.windows(2)"),
            ("cfg!(not(target_os = \"windows\"))", "cfg!(not(all()))"),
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
