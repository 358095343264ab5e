//! The places where types decide whether code means the same in another edition.

use super::code::Code;
use super::draft::{Refusal, Severity};
use super::finder;
use super::lifting::{self, order, scopes};
use super::mechanical::pointer_before;
use super::migration::Migration;
use super::sites::Site;
use crate::bundle::sources::Tokens;
use crate::toolchain::crate_graph::Edition::{E2021, E2024};
use Difference::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Difference {
    Tail,
    BoxIteration,
    ArrayIteration,
    Capture,
    /// These two can only keep code from compiling.
    SpellingOf2021,
    SpellingOf2024,
}

impl Difference {
    /// For code that has had the rewrites that need no types.
    pub fn matters(self, migration: Migration) -> bool {
        match self {
            Tail => migration.lifts_into(E2024),
            BoxIteration | SpellingOf2024 => migration.lifts_into(E2024) || migration.lowers(),
            ArrayIteration | Capture | SpellingOf2021 => migration.lifts_into(E2021),
        }
    }

    /// `None` if rustc would tell. With a `cause`, it is only not known that the code means the same.
    pub fn refusal(self, offset: usize, cause: Option<&str>) -> Option<Refusal> {
        let change = match self {
            Tail => order::REFUSAL,
            BoxIteration | ArrayIteration => lifting::ITERATION,
            Capture => {
                "this closure takes a whole variable in edition 2018, and only its fields since; \
                start it with `let _ = &variable;`"
            }
            SpellingOf2021 | SpellingOf2024 => return None,
        };
        let doubt =
            cause.map(|it| format!("rustc cannot check this code ({it}), and it may be that "));
        Some(Refusal::new(
            offset,
            Severity::Doubt,
            doubt.unwrap_or_default() + change,
        ))
    }
}

/// Each with the offset of the token whose edition decides.
pub fn doubts(text: &str) -> Vec<(usize, Difference)> {
    let Some(code) = &Code::new(text) else {
        return Vec::new();
    };
    let sites = finder::sites(code);
    let bindings = sites.bindings.iter().copied().collect();
    let in_sites = sites.sites.iter().filter_map(|site| match site {
        Site::Tail(it) => Some((it.block, Tail)),
        Site::IfLet(_) => None,
        Site::Closure(it) => {
            scopes::capturing_whole(code, it, &bindings).map(|_| (it.whole.start, Capture))
        }
    });
    let in_tokens = code
        .positions()
        .filter_map(|at| Some((at, of_token(code, at)?)));
    let calls = (code.positions()).filter(|&at| code.is_method_call(at, "into_iter"));
    let in_calls = calls.flat_map(|at| [(at, BoxIteration), (at, ArrayIteration)]);
    let all = in_sites.chain(in_tokens).chain(in_calls);
    all.map(|(at, it)| (code.start(at), it)).collect()
}

fn of_token(code: &Code, at: usize) -> Option<Difference> {
    let is_in_pattern = || {
        let next = code.parent(at).map(|open| code.tree_end(open));
        next.is_some_and(|it| {
            matches!(code.text(it), "=" | "in" | "|") && !code.is_operator(it, "==")
        })
    };
    let may_be_trait = |name: &str| {
        let (_, is_pointee, is_boxed) = pointer_before(code, at);
        (is_pointee || is_boxed)
            && name.contains(char::is_lowercase)
            && !matches!(code.text(at + 1), "::" | "(" | "{")
    };
    Some(match code.text(at) {
        "try_into" | "try_from" | "from_iter" => SpellingOf2021,
        "Self" => return None,
        name if name.starts_with(char::is_uppercase) && may_be_trait(name) => SpellingOf2021,
        "ref" | "poll" | "into_future" | "set_var" | "remove_var" => SpellingOf2024,
        "mut" if matches!(code.before(at, 1), "(" | "[" | ",") => SpellingOf2024,
        "mut" | "&" if is_in_pattern() => SpellingOf2024,
        "impl" if matches!(code.before(at, 1), ">" | "<" | "(" | "," | "&") => SpellingOf2024,
        _ => return None,
    })
}
