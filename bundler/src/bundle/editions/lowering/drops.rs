//! Ends a scope wherever 2024 would drop temporaries that 2021 keeps. No types are needed for that.

use super::super::code::Code;
use super::super::draft::{TextEdit, Wrapping, around, nested};
use super::super::finder;
use super::super::sites::{IfLet, Loop, Site, Tail, ValueUse};
use crate::bundle::sources::{Kind, Name, Span, Tokens};
use std::collections::{BTreeMap, BTreeSet};

/// Rewrites only the sites at whose offset `is_own` holds.
pub fn hasten(code: &Code, is_own: impl Fn(usize) -> bool) -> Vec<TextEdit> {
    let sites = finder::sites(code);
    let mut jumps = Jumps::new(code, &sites.loops);
    let own = (sites.sites.iter()).filter(|it| is_own(code.start(it.token())));
    let wrappings = own.filter_map(|site| match site {
        Site::Tail(it) => Some(end_tail(code, it)),
        Site::IfLet(it) if it.then.end == it.whole.end => Some(as_arm(code, &it.whole, false)),
        Site::IfLet(it) if jumps.label_all(it) => Some(in_labelled_block(code, it)),
        Site::IfLet(it) => Some(through_option(code, it)),
        Site::Closure(_) => None,
    });
    let edits = nested(wrappings);
    // A label touches its keyword, so it comes before what closes there and after what opens.
    let (labels, declarations) = jumps.edits();
    [labels, edits, declarations].concat()
}

fn end_tail(code: &Code, tail: &Tail) -> Wrapping {
    match (tail.value_use, &tail.lent) {
        // A repetition may end in a semicolon already.
        (ValueUse::Nothing, _) if tail.needs_braces => around(code, &tail.span, "{ ", " };"),
        (ValueUse::Nothing, _) => around(code, &tail.span, "", ";"),
        (ValueUse::Returned, _) if tail.needs_braces => {
            around(code, &tail.span, "return { ", " };")
        }
        (ValueUse::Returned, _) => around(code, &tail.span, "return ", ";"),
        // Before rustc 1.79, a `let` does not keep alive what an arm borrows.
        (ValueUse::Used, Some((value, true))) => as_arm(code, value, false),
        (ValueUse::Used, _) => as_arm(code, &tail.span, tail.needs_braces),
    }
}

/// An arm ends its temporaries, and unlike a `let` it still knows what type is expected.
fn as_arm(code: &Code, span: &Span, needs_braces: bool) -> Wrapping {
    match needs_braces {
        true => around(code, span, "match () { _ => { ", " } }"),
        false => around(code, span, "match () { _ => ", " }"),
    }
}

fn in_labelled_block(code: &Code, site: &IfLet) -> Wrapping {
    let (whole, then) = (code.bytes(&site.whole), code.bytes(&site.then));
    let keyword = code.bytes(&(site.then.end..site.then.end + 1));
    let edits = vec![
        TextEdit::insert(whole.start, "{ #[allow(unreachable_code)] 'if_let: { "),
        TextEdit::insert(then.start, "{ break 'if_let ("),
        TextEdit::insert(then.end, ") };"),
        TextEdit::replace(keyword, "break 'if_let ("),
    ];
    (edits, TextEdit::insert(whole.end, "); } }"))
}

/// This form hides from the borrow checker that only one branch runs, so it is the second choice.
fn through_option(code: &Code, site: &IfLet) -> Wrapping {
    let (start, then) = (code.start(site.whole.start), code.bytes(&site.then));
    let edits = vec![
        TextEdit::insert(
            start,
            "if let Some(__value) = { #[allow(unreachable_code)] let __taken = ",
        ),
        TextEdit::insert(then.start, "{ Some("),
    ];
    (
        edits,
        TextEdit::insert(then.end, ") } else { None }; __taken } { __value }"),
    )
}

/// A `break` or `continue` cannot leave a labelled block unless it names its loop.
struct Jumps<'a> {
    code: &'a Code,
    loops: &'a [Loop],
    /// This file's macros that may expand to one.
    macros: BTreeSet<Name>,
    /// Each keyword that needs a label, with the start of its loop.
    labelled: BTreeMap<usize, usize>,
}

impl<'a> Jumps<'a> {
    fn new(code: &'a Code, loops: &'a [Loop]) -> Self {
        let mut jumps = Self {
            code,
            loops,
            macros: BTreeSet::new(),
            labelled: BTreeMap::new(),
        };
        let free = jumps.within(code.positions()).filter(|it| it.1.is_none());
        let rules = free.filter_map(|(at, _)| code.ancestors(at).find(|&it| code.holds_rules(it)));
        jumps.macros = rules.map(|open| code.before(open, 1)).collect();
        jumps
    }

    /// Those without a label, each with its loop.
    fn within(&self, span: Span) -> impl Iterator<Item = (usize, Option<&'a Loop>)> + use<'a> {
        let (code, loops) = (self.code, self.loops);
        let is_bare = move |&at: &usize| {
            matches!(code.text(at), "break" | "continue")
                && code.kind(at + 1) != Some(Kind::Lifetime)
        };
        span.filter(is_bare).map(move |at| {
            let around = loops.iter().filter(|it| it.body.contains(&at));
            (at, around.max_by_key(|it| it.body.start))
        })
    }

    /// Plans labels for all that leave `site`. False if a macro may hide one, or its loop.
    fn label_all(&mut self, site: &IfLet) -> bool {
        let code = self.code;
        let is_in_rule = code
            .ancestors(site.whole.start)
            .any(|it| code.is_rule_body(it));
        let may_hide = |at: usize| match code.called_macro(at) {
            Some(name) => self.macros.contains(name),
            None => is_in_rule && code.text(at) == "$" && at >= site.then.start,
        };
        let leaving = self.within(site.whole.clone());
        let leaving =
            leaving.filter(|(_, target)| target.is_none_or(|it| it.start < site.whole.start));
        let labels: Option<Vec<_>> = leaving
            .map(|(at, target)| Some((at, target?.start)))
            .collect();
        let labels = labels.filter(|_| !site.whole.clone().any(may_hide));
        labels.map(|it| self.labelled.extend(it)).is_some()
    }

    fn edits(&self) -> (Vec<TextEdit>, Vec<TextEdit>) {
        let code = self.code;
        let has_label = |start: usize| code.kind(start) == Some(Kind::Lifetime);
        let label = |start: usize| match has_label(start) {
            true => code.text(start).to_owned(),
            false => format!(
                "'loop{}",
                self.loops.iter().filter(|it| it.start < start).count()
            ),
        };
        let uses = self.labelled.iter();
        let uses =
            uses.map(|(&at, &start)| TextEdit::insert(code.end(at), format!(" {}", label(start))));
        let loops: BTreeSet<usize> = self.labelled.values().copied().collect();
        let unlabelled = loops.into_iter().filter(|&start| !has_label(start));
        let declarations =
            unlabelled.map(|start| TextEdit::insert(code.start(start), label(start) + ": "));
        (uses.collect(), declarations.collect())
    }
}
