//! One text with its tokens, and the way from tokens to bytes and back.

use crate::bundle::sources::{Kind, SourceId, Sources, Span, Token, Tokens};
use crate::toolchain::crate_graph::CrateId;
use std::iter::successors;
use std::ops::Range;

pub struct Code {
    sources: Sources,
    source: SourceId,
    /// For each token, the bracket that it stands in.
    parents: Vec<Option<usize>>,
}

impl Tokens for Code {
    fn all(&self) -> &[Token] {
        self.sources.tokens(self.source)
    }
}

impl Code {
    /// `text` is normalized. `None` for text that the next stage will refuse.
    pub fn new(text: &str) -> Option<Self> {
        let mut sources = Sources::default();
        let source = sources.add_file("".into(), CrateId(0), text).ok()?;
        let (mut parents, mut open) = (Vec::new(), Vec::new());
        for (at, token) in sources.tokens(source).iter().enumerate() {
            if token.closes() {
                open.pop();
            }
            parents.push(open.last().copied());
            open.extend(token.opens().then_some(at));
        }
        Some(Self {
            sources,
            source,
            parents,
        })
    }

    pub fn positions(&self) -> Span {
        0..self.parents.len()
    }

    /// Of the text, in bytes.
    pub fn length(&self) -> usize {
        self.sources.files[0].text.len()
    }

    pub fn start(&self, at: usize) -> usize {
        self.sources.spelling(self.all()[at].origin).start as usize
    }

    pub fn end(&self, at: usize) -> usize {
        self.sources.spelling(self.all()[at].origin).end as usize
    }

    pub fn bytes(&self, span: &Span) -> Range<usize> {
        self.start(span.start)..self.end(span.end - 1)
    }

    /// The tokens as they are typed, but without comments or line ends between them.
    pub fn on_one_line(&self, span: Span) -> String {
        let is_spaced = |at| at > span.start && self.end(at - 1) < self.start(at);
        let words = (span.clone()).flat_map(|at| [&" "[..is_spaced(at).into()], self.text(at)]);
        words.collect()
    }

    /// The tokens that start within `bytes`.
    pub fn span_of(&self, bytes: &Range<usize>) -> Span {
        let starts_before = |offset| {
            let is_before = |it: &Token| (self.sources.spelling(it.origin).start as usize) < offset;
            self.all().partition_point(is_before)
        };
        starts_before(bytes.start)..starts_before(bytes.end)
    }

    /// Whether the whole of the operator `text` starts at `at`.
    pub fn is_operator(&self, at: usize, text: &str) -> bool {
        let parts = || (at..self.tree_end(at)).map(|it| self.text(it));
        self.kind(at) == Some(Kind::Punct)
            && !self.is_joint(at.wrapping_sub(1))
            && parts().flat_map(str::chars).eq(text.chars())
    }

    pub fn parent(&self, at: usize) -> Option<usize> {
        self.parents[at]
    }

    /// The brackets round a token, innermost first.
    pub fn ancestors(&self, at: usize) -> impl Iterator<Item = usize> {
        successors(self.parent(at), |&open| self.parent(open))
    }

    pub fn closing(&self, open: usize) -> usize {
        self.tree_end(open) - 1
    }

    /// The trees from `at` on, up to the first of `ends` or the closing bracket.
    pub fn until(&self, at: usize, ends: &[&str]) -> Span {
        let goes_on = |it: &Token| !it.closes() && !ends.contains(&it.text);
        let mut trees = successors(Some(at), |&it| Some(self.tree_end(it)));
        let end = trees.find(|&it| !self.all().get(it).is_some_and(goes_on));
        at..end.unwrap_or(at)
    }

    /// Whether `span` holds both ends of each of its brackets.
    pub fn is_balanced(&self, span: &Span) -> bool {
        let last = span.end - 1;
        self.parent(span.start) == self.parent(last)
            && !self.all()[last].opens()
            && !self.all()[span.start].closes()
    }

    /// Where a statement can be put first in the block at `open`: after its inner attributes.
    pub fn block_start(&self, open: usize) -> usize {
        let mut at = open + 1;
        while (self.text(at), self.text(at + 1)) == ("#", "!") {
            at = self.tree_end(at + 2);
        }
        match at == open + 1 {
            true => self.end(open),
            false => self.start(at),
        }
    }

    pub fn is_method_call(&self, at: usize, name: &str) -> bool {
        self.text(at) == name && self.before(at, 1) == "." && self.text(at + 1) == "("
    }

    pub fn calls_method(&self, name: &str) -> bool {
        self.positions().any(|at| self.is_method_call(at, name))
    }

    /// If the bracket at `open` holds the input of a macro, its name.
    pub fn called_macro(&self, open: usize) -> Option<&'static str> {
        let is_call = self.opens_macro_input(open) && self.before(open, 1) == "!";
        is_call.then(|| self.before(open, 2))
    }

    /// Whether the bracket at `open` holds the rules of a `macro_rules!`.
    pub fn holds_rules(&self, open: usize) -> bool {
        let name = 1 + usize::from(self.before(open, 2) == "$");
        self.kind(open) == Some(Kind::Open)
            && (self.before(open, name + 2), self.before(open, name + 1)) == ("macro_rules", "!")
    }

    pub fn is_matcher(&self, open: usize) -> bool {
        self.is_operator(self.tree_end(open), "=>") && self.is_among_rules(open)
    }

    pub fn is_rule_body(&self, open: usize) -> bool {
        self.is_operator(open.wrapping_sub(2), "=>") && self.is_among_rules(open)
    }

    fn is_among_rules(&self, open: usize) -> bool {
        self.kind(open) == Some(Kind::Open)
            && self.parent(open).is_some_and(|it| self.holds_rules(it))
    }

    /// The matcher of a `macro_rules!` rule that the token stands in.
    pub fn matcher_of(&self, at: usize) -> Option<usize> {
        self.ancestors(at).find(|&open| self.is_matcher(open))
    }

    /// Whether the program can see the token's spelling.
    pub fn is_stringified(&self, at: usize) -> bool {
        self.ancestors(at)
            .any(|open| self.called_macro(open) == Some("stringify"))
    }
}
