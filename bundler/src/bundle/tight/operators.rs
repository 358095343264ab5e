//! The arithmetic operators, which are the only traits of std whose impls may be stubs.

use crate::bundle::program::{ItemId, Program};
use crate::bundle::shake::{Header, body_of};
use crate::bundle::sources::Name;

/// Each trait, with the first letter of its sign. Its form with `Assign` counts as the same.
const OPERATORS: [(Name, Name); 12] = [
    ("Add", "+"),
    ("Sub", "-"),
    ("Mul", "*"),
    ("Div", "/"),
    ("Rem", "%"),
    ("Neg", "-"),
    ("Not", "!"),
    ("BitAnd", "&"),
    ("BitOr", "|"),
    ("BitXor", "^"),
    ("Shl", "<"),
    ("Shr", ">"),
];

#[derive(Clone, Copy)]
pub struct Operator {
    name: Name,
    sign: Name,
}

impl Operator {
    pub fn named(name: Name) -> Option<Self> {
        let mut all = OPERATORS
            .into_iter()
            .map(|(name, sign)| Self { name, sign });
        all.find(|it| it.name == name.trim_end_matches("Assign"))
    }

    pub fn of(header: &Header) -> Option<Self> {
        Self::named(header.foreign_name?)
    }

    /// Code can apply it only by its sign or by its method.
    pub fn is_spelled_in(self, program: &Program, item: ItemId) -> bool {
        let span = body_of(program, item).unwrap_or(program[item].span.clone());
        let own = &program.tokens_of(item)[span];
        let mut tokens = program
            .expansions_in(item)
            .into_iter()
            .chain([own])
            .flatten();
        let method = self.name.to_lowercase();
        tokens.any(|it| {
            it.text.starts_with(self.sign) || it.text.trim_end_matches("_assign") == method
        })
    }
}
