//! The syntax trees of a text: the file's own, and those in its macros' rules and arguments.

use super::code::Code;
use crate::bundle::expand::macro_rules::Repetition;
use crate::bundle::sources::{Kind, Name, Span, Tokens};
use crate::bundle::syntax::angles::Angles;
use crate::bundle::syntax::{Skeleton, stand_in, standard};
use rustc_hash::FxHashMap;
use std::ops::Range;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Block, Expr, Stmt, Token};

/// Between these, code is read as a macro's rule, whose temporaries may outlive anything.
pub const RULE: (&str, &str) = ("macro_rules! __rule { () => { ", " } }");

/// How a tree spells the code that a macro's caller supplies.
pub const GIVEN: &str = "Given";

#[derive(Clone, Copy, PartialEq)]
pub enum TreeKind {
    /// A file, or a block in code that is no Rust as a whole.
    Plain,
    Rule,
    /// What a macro is given. It may insist on a block.
    Arguments,
    /// What one of std's macros is given. It takes any expression.
    StandardArguments,
}

pub struct Tree<'a> {
    pub kind: TreeKind,
    pub statements: &'a [Stmt],
    pub skeleton: &'a Skeleton,
    /// The tokens that it was read from.
    pub whole: Span,
    pub code: &'a Code,
}

impl Tree<'_> {
    pub fn span(&self, node: &impl Spanned) -> Span {
        self.tokens(node.span())
    }

    /// Asking syn where a node is prints the node, which this spares for a token or a bracket.
    pub fn tokens(&self, span: proc_macro2::Span) -> Span {
        let (base, Span { start, end }) = (self.whole.start, self.skeleton.span(span));
        let is_variable = self.code.before(base + start, 1) == "$";
        base + start - usize::from(is_variable)..base + end
    }

    pub fn bytes(&self, node: &impl Spanned) -> Range<usize> {
        self.code.bytes(&self.span(node))
    }
}

pub fn each(code: &Code, mut read: impl FnMut(&Tree)) {
    let words = stand_ins(code);
    let mut pending = vec![(code.positions(), TreeKind::Plain)];
    for open in code.positions() {
        let name = code.called_macro(open).filter(|&it| it != "stringify");
        let kind = name.map(|name| match standard::takes_code(name) {
            true => TreeKind::StandardArguments,
            false => TreeKind::Arguments,
        });
        let kind = kind.or(code.is_rule_body(open).then_some(TreeKind::Rule));
        let kind = kind.filter(|_| !code.is_stringified(open));
        pending.extend(kind.map(|kind| (code.inside(open), kind)));
    }
    while let Some((whole, kind)) = pending.pop() {
        let skeleton = skeleton(code, &words, whole.clone());
        let parsed = skeleton.parse(|input| {
            read(&Tree {
                kind,
                statements: &statements(input)?,
                skeleton: &skeleton,
                whole: whole.clone(),
                code,
            });
            Ok(())
        });
        if parsed.is_err() {
            pending.extend(parts(code, whole));
        }
    }
}

/// Statements, or else a list of expressions.
fn statements(input: ParseStream) -> syn::Result<Vec<Stmt>> {
    use syn::parse::discouraged::Speculative;
    let attempt = input.fork();
    let block = syn::Attribute::parse_inner(&attempt).and_then(|_| Block::parse_within(&attempt));
    if block.is_ok() {
        input.advance_to(&attempt);
        return block;
    }
    let list = Punctuated::<Expr, Token![,]>::parse_terminated(input)?;
    Ok(list.into_iter().map(|it| Stmt::Expr(it, None)).collect())
}

/// What may still be read of code that cannot be read whole.
fn parts(code: &Code, whole: Span) -> Vec<(Span, TreeKind)> {
    let is_group = |&at: &usize| code.kind(at) == Some(Kind::Open) && !is_foreign(code, at);
    let part = |open: usize| {
        let group = open..code.tree_end(open);

        match code.text(open) == "{" && group != whole {
            true => (group, TreeKind::Plain),
            false => (code.inside(open), TreeKind::Arguments),
        }
    };
    let groups = code.trees(whole.clone()).filter(is_group);
    groups.map(part).collect()
}

/// Whether the bracket at `open` holds a macro's input or rules, which have trees of their own.
fn is_foreign(code: &Code, open: usize) -> bool {
    code.opens_macro_input(open) || code.holds_rules(open)
}

fn skeleton(code: &Code, words: &[Name], span: Span) -> Skeleton {
    let (mut skeleton, mut hidden) = (Skeleton::default(), 0..0);
    for at in span {
        let is_hidden = hidden.contains(&at);
        let is_joint = code.is_joint(at) && !words[at + 1..].starts_with(&[""]);
        skeleton.push(if is_hidden { "" } else { words[at] }, is_joint);
        if !is_hidden && is_foreign(code, at) {
            hidden = code.inside(at);
        }
    }
    skeleton
}

/// A spelling for each token that syn can read: a macro's variable is a sample of its fragment,
/// a repetition is one round, and the names of edition 2015 are no keywords.
fn stand_ins(code: &Code) -> Vec<Name> {
    let mut words: Vec<Name> = code.all().iter().map(stand_in).collect();
    let mut fragments = FxHashMap::default();
    for at in code.positions() {
        match (code.text(at), code.text(at + 1)) {
            ("try" | "async", "!" | "(" | "." | ":" | "=" | "," | ";" | ")") => words[at] = "x",
            ("$", "(") => {
                let close = code.closing(at + 1);
                let end = Repetition::at(code.all(), at).map_or(close + 1, |it| it.end);
                words[at..at + 2].fill("");
                words[close..end].fill("");
            }
            ("$", "crate") => words[at] = "",
            ("$", name) if code.kind(at + 1) == Some(Kind::Ident) => {
                if code.text(at + 2) == ":" && code.matcher_of(at).is_some() {
                    fragments.insert(name, code.text(at + 3));
                }
                let follows_operand = code.all().ends_operand(at.wrapping_sub(1));
                words[at] = "";
                words[at + 1] = sample(fragments.get(name).unwrap_or(&"ident"), follows_operand);
            }
            _ => {}
        }
    }
    words
}

fn sample(fragment: &str, follows_operand: bool) -> Name {
    match fragment {
        "expr" | "expr_2021" => GIVEN,
        "block" => "{Given}",
        "tt" if follows_operand => "+",
        "tt" | "stmt" | "item" => "Given!{}",
        "literal" => "0",
        "lifetime" => "'a",
        "vis" => "",
        _ => "x",
    }
}
