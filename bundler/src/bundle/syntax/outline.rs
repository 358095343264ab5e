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
        let skeleton = Skeleton::new(part);
        let invisible: Vec<usize> = (0..part.len())
            .filter(|&at| part[at].is_invisible())
            .collect();
        let question = (&skeleton.text, invisible, span.start, shape);
        (self.0).recall(&question, || lower(tokens, span.start, &skeleton, shape))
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
