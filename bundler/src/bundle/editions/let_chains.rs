//! `if a && let b = c`, which only edition 2024 has.

use super::code::Code;
use super::draft::TextEdit;
use crate::bundle::sources::Tokens;
use crate::bundle::syntax::angles::Angles;

/// Positions of tokens.
pub struct LetChain {
    pub lets: Vec<usize>,
    ands: Vec<usize>,
    body: usize,
}

pub fn find(code: &Code) -> impl Iterator<Item = LetChain> {
    let keywords = (code.positions()).filter(|&at| matches!(code.text(at), "if" | "while"));
    keywords.filter_map(|keyword| after(code, keyword))
}

fn after(code: &Code, keyword: usize) -> Option<LetChain> {
    let (mut lets, mut ands, mut at) = (Vec::new(), Vec::new(), keyword + 1);
    while code.text(at) != "{" {
        // The guard of a match arm may chain in every edition.
        if code.all().get(at)?.closes() || code.is_operator(at, "=>") {
            return None;
        } else if code.text(at) == "let" {
            lets.push(at);
            at = code.until(at, &["="]).end;
            continue;
        }
        let follows_operand = code.all().ends_operand(at - 1) || code.before(at, 1) == ">";
        ands.extend((code.is_operator(at, "&&") && follows_operand).then_some(at));
        at = code.tree_end(at);
    }
    (!lets.is_empty() && !ands.is_empty()).then_some(LetChain {
        lets,
        ands,
        body: at,
    })
}

/// Nests the conditions, so that an older edition can check the rest of the code.
pub fn probes(code: &Code) -> Vec<TextEdit> {
    let mut edits = Vec::new();
    for LetChain { lets, ands, body } in find(code) {
        let count = edits.len();
        for at in lets {
            let before = ands.iter().find(|&&it| it + 2 == at);
            edits.extend(before.map(|_| TextEdit::insert(code.start(at), " true { if ")));
            let after = ands.iter().find(|&&it| it > at);
            edits.extend(after.map(|&it| TextEdit::insert(code.start(it), " { if true ")));
        }
        let closing = " else { loop {} } }".repeat(edits.len() - count);
        edits.push(TextEdit::insert(code.end(code.closing(body)), closing));
    }
    edits
}
