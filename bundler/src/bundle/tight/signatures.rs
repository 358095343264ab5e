//! What a function's signature says about its body.

use crate::bundle::program::{ItemId, ItemKind, Program};
use crate::bundle::shake::body_of;
use crate::bundle::sources::{Token, Tokens};
use crate::bundle::syntax::angles::Angles;

/// A function, or the method whose default body this is, in three parts.
pub struct Signature<'a> {
    /// The attributes and qualifiers.
    front: &'a [Token],
    /// The generics and parameters.
    inputs: &'a [Token],
    /// The return type and any `where`.
    output: &'a [Token],
    is_in_generic: bool,
}

impl<'a> Signature<'a> {
    /// `None` for what has no body.
    pub fn of(program: &'a Program, id: ItemId) -> Option<Self> {
        let (body, tokens) = (body_of(program, id)?, program.tokens_of(id));
        let function = match program[id].kind {
            ItemKind::DefaultBody => &program[program[id].parent?],
            _ => &program[id],
        };
        let after_name = function.name_at + 1;
        let list = tokens.angle_end(after_name).unwrap_or(after_name);
        let after_list = tokens.tree_end(list).min(body.start);
        Some(Self {
            front: &tokens[function.span.start..function.name_at],
            inputs: &tokens[after_name..after_list],
            output: &tokens[after_list..body.start],
            is_in_generic: function.container.is_some_and(|it| {
                !matches!(&program[it].kind, ItemKind::Impl { parameters, .. } if parameters.is_empty())
            }),
        })
    }

    pub fn is_const(&self) -> bool {
        has(self.front, "const")
    }

    /// Its body must be assembly alone.
    pub fn is_naked(&self) -> bool {
        has(self.front, "naked")
    }

    /// Whether its body matters without an instance: rustc may evaluate it, or take a type from it.
    pub fn needs_body(&self) -> bool {
        self.is_const() || self.is_naked() || self.hides_type()
    }

    /// Whether one instance of it tells all that it can do.
    pub fn is_concrete(&self) -> bool {
        let is_generic = self.inputs.text(0) == "<" || has(self.inputs, "impl");
        !is_generic && !self.is_in_generic && !self.hides_type()
    }

    /// A macro in the return type may write `impl`.
    fn hides_type(&self) -> bool {
        let calls_macro = (0..self.output.len()).any(|at| self.output.opens_macro_input(at));
        has(self.front, "async") || has(self.output, "impl") || calls_macro
    }
}

fn has(tokens: &[Token], word: &str) -> bool {
    tokens.iter().any(|token| token.text == word)
}
