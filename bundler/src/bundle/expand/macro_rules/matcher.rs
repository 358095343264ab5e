//! Matches a macro's input against one rule's pattern.
//!
//! rustc follows all ways through the pattern at once and rejects ambiguous input. Backtracking
//! finds the same match wherever rustc finds one.

use super::repetition::Repetition;
use crate::bundle::sources::{Fragment, Kind, Name, Span, Token, Tokens};
use crate::bundle::syntax::fragment::fragment_end;
use crate::toolchain::crate_graph::Edition;
use rustc_hash::FxHashSet;
use std::ops::Range;

pub struct Matcher {
    ops: Vec<Op>,
    pub variables: Vec<Variable>,
}

pub struct Variable {
    pub name: Name,
    pub mark: u32,
    pub fragment: Fragment,
    /// The number of repetitions round it.
    pub depth: usize,
    /// Is the `$t` of `$($t:tt)*`, which takes any number of tokens.
    pub takes_any_tokens: bool,
}

pub enum Binding {
    One(Span),
    Many(Vec<Binding>),
}

/// What may have decided a match, and would be lost on a judge that reads the call as text.
#[derive(Clone, Copy, Default)]
pub struct Reliance {
    /// Fragments in the input were opaque, which printing undoes.
    pub on_opacity: bool,
    /// An `expr` took `const {…}` or `_`, which it does only since edition 2024.
    pub on_edition_2024: bool,
}

/// One operation of a compiled pattern.
enum Op {
    Token(Token),
    Capture(usize),
    /// Starts a repetition that holds these variables.
    Repeat {
        variables: Range<usize>,
        depth: usize,
    },
    /// Goes on; if that fails, comes back and goes to the given op.
    OrElse(usize),
    Jump(usize),
}

impl Matcher {
    pub fn parse(tokens: &[Token], pattern: Span, edition: Edition) -> Option<Self> {
        let mut matcher = Self {
            ops: Vec::new(),
            variables: Vec::new(),
        };
        matcher.compile(tokens, pattern, 0, edition)?;
        Some(matcher)
    }

    fn compile(
        &mut self,
        tokens: &[Token],
        pattern: Span,
        depth: usize,
        edition: Edition,
    ) -> Option<()> {
        let mut at = pattern.start;
        while at < pattern.end {
            let is_dollar = tokens.text(at) == "$" && at + 1 < pattern.end;
            if is_dollar && tokens.text(at + 1) == "(" {
                let repetition = Repetition::at(tokens, at)?;
                self.compile_repetition(tokens, &repetition, depth, edition)?;
                at = repetition.end;
            } else if is_dollar && tokens[at + 1].kind == Kind::Ident && tokens.text(at + 2) == ":"
            {
                let fragment = fragment_named(tokens.text(at + 3), edition)?;
                self.ops.push(Op::Capture(self.variables.len()));
                self.variables.push(Variable {
                    name: tokens[at + 1].name(),
                    mark: tokens[at + 1].mark,
                    fragment,
                    depth,
                    takes_any_tokens: fragment == Fragment::Tree && depth > 0 && pattern.len() == 4,
                });
                at += 4;
            } else if tokens[at].is_doc {
                // rustc ignores doc comments in a pattern.
                at = tokens.tree_end(at + 1 + usize::from(tokens.text(at + 1) == "!"));
            } else {
                self.ops.push(Op::Token(tokens[at]));
                at += 1;
            }
        }
        Some(())
    }

    fn compile_repetition(
        &mut self,
        tokens: &[Token],
        repetition: &Repetition,
        depth: usize,
        edition: Edition,
    ) -> Option<()> {
        let (start, first_variable) = (self.ops.len(), self.variables.len());
        let mut exits: Vec<usize> = Vec::new();
        self.ops.push(Op::Jump(start));
        if repetition.operator != "+" {
            exits.push(self.ops.len());
            self.ops.push(Op::Jump(start));
        }
        let body = self.ops.len();
        self.compile(tokens, repetition.body.clone(), depth + 1, edition)?;
        if repetition.operator != "?" {
            exits.push(self.ops.len());
            self.ops.push(Op::Jump(start));
            self.ops.extend(
                tokens[repetition.separator.clone()]
                    .iter()
                    .copied()
                    .map(Op::Token),
            );
            self.ops.push(Op::Jump(body));
        }
        // The placeholders above can be filled in now.
        self.ops[start] = Op::Repeat {
            variables: first_variable..self.variables.len(),
            depth,
        };
        for exit in exits {
            self.ops[exit] = Op::OrElse(self.ops.len());
        }
        Some(())
    }

    /// One binding for each variable. Adds to `reliance`, also when there is no match.
    pub fn run(&self, input: &[Token], reliance: &mut Reliance) -> Option<Vec<Binding>> {
        let mut log: Vec<(usize, Span)> = Vec::new();
        let mut alternatives: Vec<(usize, usize, usize)> = Vec::new();
        let mut tried: FxHashSet<(usize, usize)> = FxHashSet::default();
        let (mut op, mut at) = (0, 0);
        loop {
            let is_opaque = matches!(input.kind(at), Some(Kind::FragmentOpen(_)));
            let next = match self.ops.get(op) {
                None if at == input.len() => return Some(self.bindings(&log)),
                None => None,
                Some(Op::Token(expected)) => input
                    .get(at)
                    .filter(|it| is_same(it, expected))
                    .map(|_| at + 1),
                Some(&Op::Capture(variable)) => {
                    let fragment = self.variables[variable].fragment;
                    let end = fragment_end(input, at, fragment);
                    let is_expression = matches!(fragment, Fragment::Expr | Fragment::Expr2021);
                    let is_regrouped = |end: usize| {
                        // Two expressions side by side may read as one.
                        let is_separated = input.get(end).is_none_or(|next| {
                            next.closes() || matches!(next.text, "," | ";" | "=")
                        });
                        is_opaque && (fragment == Fragment::Tree || is_expression && !is_separated)
                            || fragment == Fragment::Tree
                                && input[at..end].iter().any(Token::is_invisible)
                    };
                    reliance.on_opacity |= end.is_some_and(is_regrouped);
                    reliance.on_edition_2024 |= is_expression
                        && end.is_some()
                        && matches!(first_printed(&input[at..]), Some("const" | "_"));
                    end.inspect(|&end| log.push((op, at..end)))
                }
                Some(Op::Repeat { .. }) => {
                    log.push((op, at..at));
                    Some(at)
                }
                Some(&Op::OrElse(exit)) => tried.insert((op, at)).then(|| {
                    alternatives.push((exit, at, log.len()));
                    at
                }),
                Some(&Op::Jump(target)) => {
                    op = target;
                    continue;
                }
            };
            if let Some(next) = next {
                (op, at) = (op + 1, next);
            } else {
                reliance.on_opacity |= is_opaque && self.may_take_contents(op, &input[at..]);
                let logged: usize;
                (op, at, logged) = alternatives.pop()?;
                log.truncate(logged);
            }
        }
    }

    /// Whether `op`, which has refused the opaque fragment that starts `input`, might take its text.
    fn may_take_contents(&self, op: usize, input: &[Token]) -> bool {
        let first = first_printed(input);
        match self.ops.get(op) {
            Some(Op::Token(expected)) => first == Some(expected.text),
            Some(_) => true,
            None => first.is_none(),
        }
    }

    fn bindings(&self, log: &[(usize, Span)]) -> Vec<Binding> {
        let mut bindings: Vec<Binding> = self
            .variables
            .iter()
            .map(|_| Binding::Many(Vec::new()))
            .collect();
        for (op, span) in log {
            match &self.ops[*op] {
                &Op::Capture(variable) => {
                    bindings[variable]
                        .push(self.variables[variable].depth, Binding::One(span.clone()));
                }
                Op::Repeat { variables, depth } => {
                    for binding in &mut bindings[variables.clone()] {
                        binding.push(*depth, Binding::Many(Vec::new()));
                    }
                }
                _ => {}
            }
        }
        bindings
    }
}

impl Binding {
    /// Adds `value` to the newest list that lies `depth` repetitions deep.
    fn push(&mut self, depth: usize, value: Binding) {
        match (self, depth) {
            (this, 0) => *this = value,
            (Binding::Many(list), 1) => list.push(value),
            (Binding::Many(list), _) => {
                if let Some(last) = list.last_mut() {
                    last.push(depth - 1, value);
                }
            }
            (Binding::One(_), _) => {}
        }
    }
}

fn first_printed(tokens: &[Token]) -> Option<Name> {
    tokens.iter().map(|it| it.text).find(|it| !it.is_empty())
}

fn is_same(token: &Token, expected: &Token) -> bool {
    token.kind == expected.kind
        && token.joint == expected.joint
        && token.text == expected.text
        && !token.is_invisible()
}

fn fragment_named(name: &str, edition: Edition) -> Option<Fragment> {
    Some(match name {
        "block" => Fragment::Block,
        "expr" if edition >= Edition::E2024 => Fragment::Expr,
        "expr" | "expr_2021" => Fragment::Expr2021,
        "ident" => Fragment::Ident,
        "item" => Fragment::Item,
        "lifetime" => Fragment::Lifetime,
        "literal" => Fragment::Literal,
        "meta" => Fragment::Meta,
        "pat" => Fragment::Pat,
        "pat_param" => Fragment::PatParam,
        "path" => Fragment::Path,
        "stmt" => Fragment::Stmt,
        "tt" => Fragment::Tree,
        "ty" => Fragment::Type,
        "vis" => Fragment::Visibility,
        _ => return None,
    })
}
