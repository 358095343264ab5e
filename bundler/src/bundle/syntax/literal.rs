//! The values of literals.

use crate::bundle::sources::lexer::is_word_char;
use std::ops::Range;

pub fn string(literal: &str) -> Option<String> {
    let is_string = literal.starts_with('"') || literal.starts_with('r') && literal.contains('"');
    is_string.then(|| concatenated(literal))?
}

/// What `concat!` makes of a literal.
pub fn concatenated(literal: &str) -> Option<String> {
    Some(match syn::parse_str(literal).ok()? {
        syn::Lit::Str(it) => it.value(),
        syn::Lit::Char(it) => it.value().to_string(),
        syn::Lit::Int(it) => it.base10_digits().to_owned(),
        syn::Lit::Float(it) => it.base10_digits().to_owned(),
        syn::Lit::Bool(it) => it.value.to_string(),
        _ => return None,
    })
}

/// The byte ranges of the names that `literal` would capture as a format string.
pub fn captures(literal: &str) -> Vec<Range<usize>> {
    let mut names: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    while let Some(open) = literal[at..].find('{') {
        at += open + 1;
        if literal[at..].starts_with('{') {
            at += 1;
            continue;
        }
        let field = literal[at..].split(['}', '{']).next().unwrap_or_default();
        let mut start = at;
        for word in field.split(|c| !is_word_char(c)) {
            let end = start + word.len();
            let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
            if !name.is_empty() && (start == at || literal[end..].starts_with('$')) {
                names.push(end - name.len()..end);
            }
            start = end + literal[end..].chars().next().map_or(0, char::len_utf8);
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_arguments_widths_and_precisions() {
        let literal = r#""{{no}} {a} {größe:>0W$.P$e} {0:?} {{{b:#06b}}} {""#;
        let names: Vec<_> = captures(literal)
            .into_iter()
            .map(|at| &literal[at])
            .collect();
        assert_eq!(names, ["a", "größe", "W", "P", "b"]);
    }
}
