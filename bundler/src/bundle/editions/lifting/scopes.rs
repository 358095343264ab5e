//! The rewrites that keep an older edition's times of dropping, whatever the types.

use super::super::code::Code;
use super::super::draft::{TextEdit, Wrapping, around, nested};
use super::super::finder;
use super::super::migration::Migration;
use super::super::sites::{Closure, IfLet, Site, Sites, Tail};
use crate::bundle::sources::{Kind, Name, Span, Tokens};
use crate::bundle::syntax::attribute::{Attribute, attribute_at};
use crate::bundle::syntax::standard::takes_code;
use crate::bundle::syntax::variables::may_be_variable;
use crate::toolchain::crate_graph::Edition::{E2021, E2024};
use std::collections::BTreeSet;

/// Rewrites only the sites at whose offset `is_own` holds.
pub fn keep(code: &Code, migration: Migration, is_own: impl Fn(usize) -> bool) -> Vec<TextEdit> {
    if !migration.lifts_into(E2021) && !migration.lifts_into(E2024) {
        return Vec::new();
    }
    let Sites {
        sites, bindings, ..
    } = finder::sites(code);
    let bindings = BTreeSet::from_iter(bindings);
    let own = sites.iter().filter(|it| is_own(code.start(it.token())));
    nested(own.filter_map(|site| match site {
        Site::IfLet(it) if migration.lifts_into(E2024) => Some(as_match(code, it)),
        Site::Tail(it) if migration.lifts_into(E2024) && it.is_alone => {
            Some(parenthesized(code, it))
        }
        Site::Closure(it) if migration.lifts_into(E2021) => capturing_whole(code, it, &bindings),
        _ => None,
    }))
}

/// A `match` keeps its temporaries through all its arms.
fn as_match(code: &Code, site: &IfLet) -> Wrapping {
    let (keyword, end) = match code.before(site.whole.start, 1) {
        "else" => ("{ match", " } }"),
        _ => ("match", " }"),
    };
    let head = site.whole.start..site.pattern.end + 1;
    let arm = format!("{{ {} => ", code.on_one_line(site.pattern.clone()));
    let mut edits = vec![
        TextEdit::replace(code.bytes(&head), keyword),
        TextEdit::insert(code.start(site.then.start), arm),
    ];
    let (otherwise, last) = (site.then.end, code.end(site.whole.end - 1));
    if otherwise == site.whole.end {
        return (edits, TextEdit::insert(last, format!(", _ => {{}}{end}")));
    }
    // A macro's variable in place of the block needs the comma.
    let arm = match code.before(otherwise, 1) {
        "}" => "_ =>",
        _ => ", _ =>",
    };
    edits.push(TextEdit::replace(
        code.bytes(&(otherwise..otherwise + 1)),
        arm,
    ));
    (edits, TextEdit::insert(last, end))
}

fn parenthesized(code: &Code, site: &Tail) -> Wrapping {
    let replace = |at: usize, text| TextEdit::replace(code.bytes(&(at..at + 1)), text);
    (vec![replace(site.block, "(")], replace(site.span.end, ")"))
}

/// Naming a variable whole makes the closure take all of it, with any `Rc` in its other fields.
pub fn capturing_whole(
    code: &Code,
    site: &Closure,
    bindings: &BTreeSet<usize>,
) -> Option<Wrapping> {
    // A macro that is no part of std may declare any word that it is given.
    let may_be_declared = |at: usize| {
        let macros = code
            .ancestors(at)
            .take_while(|&open| open > site.whole.start);
        let mut names = macros.filter_map(|open| code.called_macro(open));
        bindings.contains(&at) || names.any(may_declare)
    };
    let (own, outer): (Vec<_>, Vec<_>) = site.whole.clone().partition(|&at| may_be_declared(at));
    let own: BTreeSet<Name> = own.into_iter().map(|at| code.text(at)).collect();
    let is_captured = |&at: &usize| match code.text(at) {
        "self" => site.owns_self,
        name => {
            may_be_variable(code.all(), at)
                && !name.starts_with(char::is_uppercase)
                && !own.contains(name)
        }
    };
    let is_named_whole = |at: usize| {
        let whole = ["let", "_", "=", "&", code.text(at), ";"];
        (site.body.clone()).any(|start| (start..start + 6).map(|it| code.text(it)).eq(whole))
    };
    let in_part =
        (outer.into_iter()).filter(|&at| is_used_in_part(code, at) && !is_named_whole(at));
    // A use that a `cfg` removes takes nothing, and its variable may not exist.
    let gates = gates_in(code, &site.body);
    let statement = |at: usize| {
        let over = gates.iter().filter(|it| it.1.contains(&at));
        let attributes: String = over.map(|it| format!(" {}", it.0)).collect();
        (!attributes.contains('$')).then(|| format!("{attributes} let _ = &{};", code.text(at)))
    };
    let statements: BTreeSet<String> = in_part.filter(is_captured).filter_map(statement).collect();
    let statements: String = statements.into_iter().collect();
    if statements.is_empty() {
        return None;
    }
    let body = site.body.start;
    Some(
        match code.text(body) == "{" && code.tree_end(body) == site.body.end {
            true => (
                Vec::new(),
                TextEdit::insert(code.block_start(body), statements),
            ),
            false => around(code, &site.body, &format!("{{{statements} "), " }"),
        },
    )
}

/// Each `#[cfg]` in `span`, with all the tokens that it may remove.
fn gates_in(code: &Code, span: &Span) -> Vec<(String, Span)> {
    let attributes = span.clone().filter_map(|at| attribute_at(code.all(), at));
    let gate = |it: Attribute| {
        let start = it.span.end;
        let end = match code.parent(start) {
            Some(open) if it.is_inner => code.closing(open),
            _ if code.text(start) == "{" => code.tree_end(start),
            _ => code.until(start, &[";"]).end,
        };
        (format!("#[{}]", code.on_one_line(it.meta)), start..end)
    };
    let cfgs = attributes.filter(|it| code.text(it.meta.start) == "cfg");
    cfgs.map(gate).collect()
}

fn may_declare(name: &str) -> bool {
    name == "matches" || !takes_code(name)
}

/// Whether the word is followed by a field, or is all that a pattern is matched with.
fn is_used_in_part(code: &Code, at: usize) -> bool {
    let has_field = code.is_operator(at + 1, ".") && !matches!(code.text(at + 3), "(" | "::");
    let is_matched = match (code.before(at, 2), code.before(at, 1)) {
        (_, "match") | (")" | "]" | "}" | "_", "=") => matches!(code.text(at + 1), ";" | "{"),
        _ => false,
    };
    code.kind(at) == Some(Kind::Ident) && code.before(at, 1) != "$" && (has_field || is_matched)
}
