//! The `cfg` predicates that stay open, as formulas.

use crate::bundle::sources::lexer::lex;
use std::collections::BTreeSet;

/// The options that are set, spelled as `rustc --print cfg` does: `unix`, `target_os="linux"`.
pub type Options = BTreeSet<String>;

pub enum Predicate {
    Option(String),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
    Not(Box<Predicate>),
}

impl Predicate {
    pub fn parse(text: &str) -> Self {
        let lexemes = lex(text).unwrap_or_default().into_iter();
        let words: Vec<&str> = lexemes.map(|it| &text[it.bytes]).collect();
        Self::All(list(&mut words.into_iter()))
    }

    pub fn all_of(texts: &[String]) -> Self {
        Self::All(texts.iter().map(|it| Self::parse(it)).collect())
    }

    pub fn holds(&self, options: &Options) -> bool {
        match self {
            Self::Option(option) => options.contains(option),
            Self::All(parts) => parts.iter().all(|it| it.holds(options)),
            Self::Any(parts) => parts.iter().any(|it| it.holds(options)),
            Self::Not(part) => !part.holds(options),
        }
    }

    pub fn add_options_to(&self, options: &mut Options) {
        match self {
            Self::Option(option) => drop(options.insert(option.clone())),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().for_each(|it| it.add_options_to(options));
            }
            Self::Not(part) => part.add_options_to(options),
        }
    }
}

/// Reads predicates up to a closing bracket or the end.
fn list(words: &mut dyn Iterator<Item = &str>) -> Vec<Predicate> {
    let (mut parts, mut name) = (Vec::new(), String::new());
    loop {
        match words.next() {
            Some("(") => parts.push(match (std::mem::take(&mut name).as_str(), list(words)) {
                ("any", inner) => Predicate::Any(inner),
                ("not", inner) => Predicate::Not(Box::new(Predicate::All(inner))),
                (_, inner) => Predicate::All(inner),
            }),
            end @ (None | Some("," | ")")) => {
                let option = Some(std::mem::take(&mut name)).filter(|it| !it.is_empty());
                parts.extend(option.map(Predicate::Option));
                if end != Some(",") {
                    return parts;
                }
            }
            Some(word) => name += word,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn predicates_hold_as_rustc_reads_them() {
        let options = Options::from(["unix".to_owned(), "target_os=\"linux\"".to_owned()]);
        for (text, truth) in [
            ("unix", true),
            ("target_os = \"linux\"", true),
            ("all()", true),
            ("any()", false),
            ("not(any(windows, target_os = \"macos\",))", true),
            ("all(not(windows), unix, debug_assertions)", false),
        ] {
            assert_eq!(Predicate::parse(text).holds(&options), truth, "{text}");
        }
    }
}
