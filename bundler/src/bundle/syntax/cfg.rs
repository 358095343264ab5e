//! `cfg` predicates, in three values: what only the judge can know stays open.

use super::literal;
use super::print::print;
use crate::bundle::sources::{Span, Token, Tokens};
use crate::toolchain::crate_graph::{Crate, TargetCfgs};
use semver::Version;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Truth {
    Known(bool),
    /// The predicate with its decided parts taken out.
    Open(String),
}

/// Decides the predicates of one crate.
#[derive(Clone, Copy)]
pub struct Configuration<'a> {
    pub krate: &'a Crate,
    pub judge_rustc: Option<&'a Version>,
    pub target: Option<&'a TargetCfgs>,
    pub judge_flags: &'a [String],
}

impl Configuration<'_> {
    /// Evaluates `tokens[span]`, and adds each option that was decided to `decided`.
    pub fn evaluate(&self, tokens: &[Token], span: Span, decided: &mut Vec<(Span, bool)>) -> Truth {
        let span = tokens.peel(span);
        if span.is_empty() {
            return Truth::Open(String::new());
        }
        let name = tokens[span.start].name();
        if span.len() > 1 && tokens.text(span.start + 1) == "(" {
            let parts = tokens.split_commas(tokens.inside(span.start + 1));
            let mut operands = parts
                .into_iter()
                .map(|part| self.evaluate(tokens, part, decided));
            return match name {
                "all" => combine(name, true, operands.collect()),
                "any" => combine(name, false, operands.collect()),
                "not" => operands
                    .next()
                    .map_or(Truth::Open(print(&tokens[span])), negate),
                _ => Truth::Open(print(&tokens[span])),
            };
        }
        let value = tokens[span.clone()]
            .iter()
            .find_map(|token| literal::string(token.text));
        match (self.option(name, value.as_deref()), value) {
            (Some(known), _) => {
                decided.push((span, known));
                Truth::Known(known)
            }
            (None, Some(value)) => Truth::Open(format!("{name} = {value:?}")),
            (None, None) => Truth::Open(print(&tokens[span])),
        }
    }

    fn option(&self, name: &str, value: Option<&str>) -> Option<bool> {
        let mut from_build_script = self.krate.cfgs.iter().filter(|(known, _)| known == name);
        if from_build_script
            .clone()
            .any(|(_, set)| set.as_deref() == value)
        {
            return Some(true);
        }
        let decide = |target: &TargetCfgs| target.decide(name, value, self.judge_flags);
        if let Some(known) = self.target.and_then(decide) {
            return Some(known);
        }
        match name {
            "feature" => {
                Some(value.is_some_and(|feature| self.krate.has_feature(feature, self.judge_rustc)))
            }
            "true" => Some(true),
            "false" | "test" | "doc" | "doctest" | "docsrs" | "miri" | "clippy" | "rustfmt" => {
                Some(false)
            }
            "unix" | "windows" | "debug_assertions" | "panic" => None,
            _ if name.starts_with("target_") => None,
            _ if from_build_script.next().is_some() || self.krate.declared_cfgs.contains(name) => {
                Some(false)
            }
            // The user's own code may ask for any judge's flag. A published crate's other
            // flags are switches for its developers.
            _ if self.krate.is_local || is_judge_flag(name) => None,
            _ => Some(false),
        }
    }
}

pub fn is_judge_flag(name: &str) -> bool {
    ["online_judge", "atcoder", "ladder_local"]
        .iter()
        .any(|flag| name.eq_ignore_ascii_case(flag))
}

/// `all` when `neutral` is true, `any` when it is false.
fn combine(name: &str, neutral: bool, operands: Vec<Truth>) -> Truth {
    let mut open: Vec<String> = Vec::new();
    for operand in operands {
        match operand {
            Truth::Known(known) if known == neutral => {}
            Truth::Known(_) => return operand,
            Truth::Open(text) => open.push(text),
        }
    }
    match open.len() {
        0 => Truth::Known(neutral),
        1 => Truth::Open(open.remove(0)),
        _ => Truth::Open(format!("{name}({})", open.join(", "))),
    }
}

fn negate(operand: Truth) -> Truth {
    match operand {
        Truth::Known(known) => Truth::Known(!known),
        Truth::Open(text) => Truth::Open(format!("not({text})")),
    }
}

/// The predicate that holds when all of `conditions` do.
pub fn conjunction(conditions: &[String]) -> String {
    match conditions {
        [only] => only.clone(),
        _ => format!("all({})", conditions.join(", ")),
    }
}
