//! Finds the items in a token list, and remembers them so that unchanged code is not parsed again.

use super::lower::lower;
use super::node::{Node, Shape};
use super::parse::{Skeleton, SyntaxError};
use crate::bundle::sources::{Span, Token};
use crate::toolchain::Memo;
use std::rc::Rc;

/// The outlines of one crate's files and expansions.
pub struct Outliner(pub Memo<Vec<Node>>);

impl Outliner {
    /// The nodes of `tokens[span]`, with positions in `tokens`.
    pub fn outline(
        &mut self,
        tokens: &[Token],
        span: Span,
        shape: Shape,
    ) -> Result<Rc<Vec<Node>>, SyntaxError> {
        let part = &tokens[span.clone()];
        let spellings: Vec<_> = part.iter().map(|it| (it.kind, it.text, it.joint)).collect();
        (self.0).recall(&(spellings, span.start, shape), || {
            lower(tokens, span.start, &Skeleton::new(part), shape)
        })
    }

    /// The items of a whole file, whose `text` is quicker to recognise than its tokens.
    pub fn outline_file(
        &mut self,
        tokens: &[Token],
        text: &str,
    ) -> Result<Rc<Vec<Node>>, SyntaxError> {
        (self.0).recall(text, || {
            lower(tokens, 0, &Skeleton::new(tokens), Shape::Items)
        })
    }
}
