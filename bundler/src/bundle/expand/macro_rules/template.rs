//! Fills a rule's transcriber with what its pattern matched.

use super::matcher::{Binding, Matcher};
use super::repetition::Repetition;
use crate::bundle::limits;
use crate::bundle::sources::token::pair_brackets;
use crate::bundle::sources::{Fragment, Kind, Span, Token, Tokens};
use crate::toolchain::crate_graph::CrateId;

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    NoRuleMatches,
    /// The rule's repetitions do not fit what it matched.
    BadRepetition,
    TooLarge,
}

pub struct Template {
    parts: Vec<Part>,
}

enum Part {
    Tokens(Span),
    Crate(Token),
    Variable {
        dollar: usize,
        index: usize,
        fragment: Fragment,
        takes_any_tokens: bool,
    },
    Repeat {
        body: Template,
        separator: Span,
        variables: Vec<usize>,
    },
}

impl Template {
    pub fn parse(
        tokens: &[Token],
        span: Span,
        matcher: &Matcher,
        crate_of: &dyn Fn(&Token) -> CrateId,
    ) -> Option<Self> {
        let mut parts: Vec<Part> = Vec::new();
        let mut at = span.start;
        while at < span.end {
            let next = tokens
                .get(at + 1)
                .filter(|_| tokens.text(at) == "$" && at + 1 < span.end);
            let named = || {
                let next = next.filter(|next| next.kind == Kind::Ident)?;
                let named = || {
                    matcher
                        .variables
                        .iter()
                        .enumerate()
                        .filter(|(_, it)| it.name == next.name())
                };
                named()
                    .find(|(_, it)| it.mark == next.mark)
                    .or(named().next())
            };
            if next.is_some() && tokens.text(at + 1) == "(" {
                let Repetition {
                    body,
                    separator,
                    end,
                    ..
                } = Repetition::at(tokens, at)?;
                let body = Self::parse(tokens, body, matcher, crate_of)?;
                parts.push(Part::Repeat {
                    variables: body.variables(),
                    body,
                    separator,
                });
                at = end;
            } else if let Some(word) = next.filter(|next| next.text == "crate") {
                let kind = Kind::DollarCrate(crate_of(word).0 as u16);
                parts.push(Part::Crate(Token {
                    kind,
                    text: "$crate",
                    lead: tokens[at].lead,
                    ..*word
                }));
                at += 2;
            } else if let Some((index, variable)) = named() {
                let (fragment, takes_any_tokens) = (variable.fragment, variable.takes_any_tokens);
                parts.push(Part::Variable {
                    dollar: at,
                    index,
                    fragment,
                    takes_any_tokens,
                });
                at += 2;
            } else {
                match parts.last_mut() {
                    Some(Part::Tokens(run)) => run.end += 1,
                    _ => parts.push(Part::Tokens(at..at + 1)),
                }
                at += 1;
            }
        }
        Some(Self { parts })
    }

    fn variables(&self) -> Vec<usize> {
        let of_part = |part: &Part| match part {
            Part::Variable { index, .. } => vec![*index],
            Part::Repeat { variables, .. } => variables.clone(),
            _ => Vec::new(),
        };
        self.parts.iter().flat_map(of_part).collect()
    }

    pub fn transcribe(
        &self,
        definition: &[Token],
        input: &[Token],
        bindings: &[Binding],
        mark: u32,
    ) -> Result<Vec<Token>, Failure> {
        let mut transcriber = Transcriber {
            definition,
            input,
            bindings,
            mark,
            indices: Vec::new(),
            output: Vec::new(),
        };
        transcriber.write(self)?;
        pair_brackets(&mut transcriber.output);
        Ok(transcriber.output)
    }
}

struct Transcriber<'a> {
    definition: &'a [Token],
    input: &'a [Token],
    bindings: &'a [Binding],
    mark: u32,
    /// The current turn of each enclosing repetition.
    indices: Vec<usize>,
    output: Vec<Token>,
}

impl<'a> Transcriber<'a> {
    fn write(&mut self, template: &Template) -> Result<(), Failure> {
        for part in &template.parts {
            match part {
                Part::Tokens(span) => self.copy(span),
                Part::Crate(token) => self.output.push(*token),
                &Part::Variable {
                    dollar,
                    index,
                    fragment,
                    takes_any_tokens,
                } => {
                    let Binding::One(span) = self.binding(index) else {
                        return Err(Failure::BadRepetition);
                    };
                    self.substitute(
                        &self.definition[dollar],
                        span.clone(),
                        fragment,
                        takes_any_tokens,
                    );
                }
                Part::Repeat {
                    body,
                    separator,
                    variables,
                } => {
                    for turn in 0..self.turns(variables)? {
                        if turn > 0 {
                            self.copy(separator);
                        }
                        self.indices.push(turn);
                        self.write(body)?;
                        self.indices.pop();
                    }
                }
            }
            if self.output.len() > limits::TOKENS / 4 {
                return Err(Failure::TooLarge);
            }
        }
        Ok(())
    }

    fn copy(&mut self, span: &Span) {
        // Tokens that an outer macro kept apart stay apart.
        let remark = |old: u32| old.wrapping_mul(0x9e37_79b1).wrapping_add(self.mark);
        let tokens = self.definition[span.clone()].iter();
        self.output.extend(tokens.map(|token| Token {
            mark: remark(token.mark),
            ..*token
        }));
    }

    fn binding(&self, variable: usize) -> &'a Binding {
        self.indices
            .iter()
            .fold(&self.bindings[variable], |binding, &turn| match binding {
                Binding::Many(list) => &list[turn],
                Binding::One(_) => binding,
            })
    }

    fn turns(&self, variables: &[usize]) -> Result<usize, Failure> {
        let mut lengths = variables
            .iter()
            .filter_map(|&variable| match self.binding(variable) {
                Binding::Many(list) => Some(list.len()),
                Binding::One(_) => None,
            });
        let first = lengths
            .next()
            .filter(|&first| lengths.all(|length| length == first));
        first.ok_or(Failure::BadRepetition)
    }

    fn substitute(
        &mut self,
        dollar: &Token,
        span: Span,
        fragment: Fragment,
        takes_any_tokens: bool,
    ) {
        let is_opaque = !matches!(
            fragment,
            Fragment::Tree | Fragment::Ident | Fragment::Lifetime
        );
        let span = if is_opaque {
            self.input.peel(span)
        } else {
            span
        };
        let bracket = |kind: Kind| Token {
            kind,
            text: "",
            ..*dollar
        };
        self.output
            .extend(is_opaque.then(|| bracket(Kind::FragmentOpen(fragment))));
        let start = self.output.len();
        self.output.extend_from_slice(&self.input[span]);
        let copied = &mut self.output[start..];
        if let Some(last) = copied.last_mut() {
            // A type may have ended inside `>>`.
            last.joint = false;
        }
        let continues_run = takes_any_tokens && self.indices.last() != Some(&0);
        if let Some(first) = copied.iter_mut().find(|token| !token.is_invisible()) {
            first.matched_alone |= !is_opaque && !takes_any_tokens;
            if !continues_run {
                first.lead = dollar.lead;
            }
        }
        self.output
            .extend(is_opaque.then(|| bracket(Kind::FragmentClose)));
    }
}
