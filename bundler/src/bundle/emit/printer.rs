//! Walks the sources from the solution's root, applying each edit once.

use super::gaps::{Carry, has_blank_line, split_first_line, without_comments, without_notice};
use super::output::Output;
use super::writer::{Style, Word, Writer};
use crate::bundle::program::Program;
use crate::bundle::rewrite::{Action, Content, Edit, Plan};
use crate::bundle::sources::lexer::lex;
use crate::bundle::sources::{Kind, Origin, SourceId, Sources, Span, Token, Tokens};
use crate::bundle::syntax::attribute::attribute_at;
use crate::toolchain::crate_graph::CrateGraph;
use std::borrow::Cow;

pub struct Printer<'a> {
    sources: &'a Sources,
    plan: &'a Plan,
    graph: &'a CrateGraph,
    /// The root file of each inlined crate.
    dependencies: Vec<SourceId>,
    dependency_style: Style,
    writer: Writer,
    carry: Carry,
    previous: Option<Token>,
}

/// The printing of one run of tokens.
struct Run<'a> {
    tokens: &'a [Token],
    span: Span,
    /// For a file, its end; an expansion is laid out afresh.
    end_of_file: Option<Origin>,
    /// For an expansion, the indentation of the line that each open bracket is on, after its own.
    indents: Vec<String>,
    /// The position of the last insertion, and how much of the gap there went before it.
    spent: Option<(usize, Spent)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Spent {
    FirstLine,
    All,
}

pub fn print(program: &Program, plan: &Plan, writer: Writer, dependency_style: Style) -> Output {
    let sources = &program.sources;
    let roots = plan
        .inlined_crates
        .iter()
        .filter_map(|krate| program.crates[krate.0].root);
    let mut printer = Printer {
        sources,
        plan,
        graph: &program.graph,
        dependencies: roots.map(|root| program[root].source).collect(),
        dependency_style,
        writer,
        carry: Carry::Nothing,
        previous: None,
    };
    printer.source(plan.root, 0..sources.tokens(plan.root).len());
    printer.writer.finish()
}

impl<'a> Printer<'a> {
    fn source(&mut self, source: SourceId, span: Span) {
        let tokens = self.sources.tokens(source);
        let edits = self.plan.edits.get(&source).map_or(&[][..], Vec::as_slice);
        let mut edits = edits[edits.partition_point(|edit| edit.span.start < span.start)..]
            .iter()
            .peekable();
        let indent = match &self.carry {
            Carry::Place(place) if place.contains('\n') => place
                .rsplit('\n')
                .next()
                .unwrap_or_default()
                .replace(|c| c != '\t', " "),
            _ => self.writer.indentation().to_owned(),
        };
        let is_whole = span.len() == tokens.len();
        let end_of_file = self.sources[source].end_of_file;
        let mut run = Run {
            tokens,
            span: span.clone(),
            end_of_file,
            indents: vec![indent],
            spent: None,
        };
        let mut at = span.start;
        while at < span.end {
            while edits.next_if(|edit| edit.span.start < at).is_some() {}
            at = match edits.next_if(|edit| edit.span.start == at) {
                Some(edit) => self.edit(edit, &mut run),
                None => self.token(at, &mut run, true),
            };
        }
        if !is_whole {
            return;
        }
        if end_of_file.is_some() {
            let gap = self.gap(at, &run);
            self.writer.gap(gap.trim_end());
        }
        for edit in edits.filter(|edit| edit.span.start == at) {
            self.edit(edit, &mut run);
        }
    }

    /// Returns the position after the edit.
    fn edit(&mut self, edit: &Edit, run: &mut Run<'a>) -> usize {
        let Span { start, end } = edit.span;
        match &edit.action {
            Action::Remove => {
                let own = self.own_gap(start, run);
                self.carry.remove(&own);
            }
            Action::RemoveAttribute => self.carry = Carry::Place(self.gap(start, run).into_owned()),
            Action::Preserve => {
                let mut at = start;
                while at < end {
                    at = self.token(at, run, false);
                }
            }
            Action::Write(contents) => {
                let starts_line =
                    matches!(contents.first(), Some(Content::Text(text)) if text.starts_with('\n'));
                if !starts_line {
                    self.carry = Carry::Place(self.gap(start, run).into_owned());
                } else if run.end_of_file.is_some()
                    && start < run.tokens.len()
                    && run.spent.is_none_or(|(at, _)| at != start)
                    && matches!(self.carry, Carry::Nothing)
                {
                    // A comment after the previous item stays on that item's line.
                    let own = self.own_gap(start, run);
                    self.writer.gap(split_first_line(&own).0.trim_end());
                    run.spent = Some((start, Spent::FirstLine));
                }
                let origin = run
                    .tokens
                    .get(start)
                    .filter(|_| start < end)
                    .map(|token| token.origin);
                for content in contents {
                    match content {
                        Content::Text(text) => self.text(text, origin),
                        Content::Tokens(source, span) => self.spliced(*source, span.clone()),
                    }
                }
                if start == end && !starts_line {
                    run.spent = Some((start, Spent::All));
                }
            }
        }
        end
    }

    fn spliced(&mut self, source: SourceId, span: Span) {
        if self.writer.is_in_dependency() || !self.dependencies.contains(&source) {
            return self.source(source, span);
        }
        self.writer.enter_dependency(self.dependency_style);
        self.source(source, span);
        self.writer.leave_dependency();
    }

    /// Writes generated code.
    fn text(&mut self, text: &str, origin: Option<Origin>) {
        let mut end = 0;
        for lexeme in lex(text).unwrap_or_default() {
            let own = &text[std::mem::replace(&mut end, lexeme.bytes.end)..lexeme.bytes.start];
            let word = &text[lexeme.bytes];
            let gap = match std::mem::take(&mut self.carry) {
                Carry::Place(place) if place.is_empty() || word == ";" || own.contains('\n') => {
                    own.to_owned()
                }
                mut carry => carry.take(own, word == "}"),
            };
            let kind = lexeme.kind.unwrap_or(Kind::Punct);
            self.writer.word(
                &gap,
                Word {
                    kind,
                    text: word,
                    joint: lexeme.joint,
                    origin,
                    is_observed: false,
                },
            );
        }
        if end < text.len() {
            self.carry = Carry::Place(
                text[end..].to_owned()
                    + if end > 0 {
                        self.writer.indentation()
                    } else {
                        ""
                    },
            );
        }
        self.previous = None;
    }

    /// Returns the position of the next token to print.
    fn token(&mut self, at: usize, run: &mut Run<'a>, may_respell: bool) -> usize {
        let token = run.tokens[at];
        if token.text.is_empty() {
            return at + 1;
        }
        let gap = self.gap(at, run);
        if run.end_of_file.is_none() && token.kind == Kind::Close && run.indents.len() > 1 {
            run.indents.pop();
        }
        let (origin, is_observed) = (Some(token.origin), self.plan.observed.contains(&token.lead));
        let respelled = self
            .plan
            .respelled
            .get(&token.origin)
            .filter(|_| may_respell && !token.is_invisible());
        let attribute =
            attribute_at(run.tokens, at).filter(|_| token.is_doc && run.end_of_file.is_some());
        if let Some(attribute) = attribute.filter(|_| self.writer.keeps_comments()) {
            self.writer
                .doc_comment(&gap, self.sources.spelled(token.origin), token.origin);
            return attribute.span.end;
        } else if let Some(text) = respelled
            .map(Cow::from)
            .or_else(|| self.dollar_crate(at, run))
        {
            self.carry = if text.is_empty() {
                Carry::Nothing
            } else {
                Carry::Place(gap.into_owned())
            };
            self.text(&text, origin);
        } else {
            let kind = if token.is_invisible() {
                Kind::Punct
            } else {
                token.kind
            };
            self.writer.word(
                &gap,
                Word {
                    kind,
                    text: token.text,
                    joint: token.joint,
                    origin,
                    is_observed,
                },
            );
        }
        if run.end_of_file.is_none() && token.kind == Kind::Open {
            run.indents.push(self.writer.indentation().to_owned());
        }
        self.previous = Some(token);
        at + 1
    }

    /// The text for `$crate`, or for the `crate` of one in a macro's rules.
    fn dollar_crate(&self, at: usize, run: &Run) -> Option<Cow<'a, str>> {
        let token = &run.tokens[at];
        let krate = match token.kind {
            Kind::DollarCrate(krate) => krate.into(),
            _ if token.text == "crate" && run.tokens.before(at, 1) == "$" => {
                self.sources.file_of(token.origin).krate.0
            }
            _ => return None,
        };
        Some(format!("crate{}", self.plan.crate_suffixes[krate]).into())
    }

    fn gap(&mut self, at: usize, run: &Run<'a>) -> Cow<'a, str> {
        let own = self.own_gap(at, run);
        let at_edge = run.tokens.get(at).is_none_or(Token::closes)
            || matches!(self.writer.last_token(), "{" | "(" | "[");
        match self.carry {
            Carry::Nothing => own,
            _ => self.carry.take(&own, at_edge).into(),
        }
    }

    /// What stood before the token at `at`, or at the end of the file.
    fn own_gap(&self, at: usize, run: &Run<'a>) -> Cow<'a, str> {
        let Some(end_of_file) = run.end_of_file else {
            return self.laid_out_gap(at, run);
        };
        let origin = run.tokens.get(at).map_or(end_of_file, |token| token.origin);
        let gap = self.sources.gap(origin);
        let krate = self.sources.file_of(origin).krate;
        let is_solution = krate == self.graph.root;
        match run.spent.filter(|&(spent_at, _)| spent_at == at) {
            Some((_, Spent::All)) => "".into(),
            _ if at == 0 && is_solution => format!("\n{gap}").into(),
            _ if !self.graph[krate].is_local && at == 0 => "\n".into(),
            _ if !self.graph[krate].is_local => without_comments(gap),
            Some((_, Spent::FirstLine)) => split_first_line(gap).1.into(),
            _ if at == 0 => format!("\n{}", without_notice(gap).trim_start()).into(),
            _ if origin == end_of_file && !is_solution => split_first_line(gap).0.into(),
            _ => gap.into(),
        }
    }

    /// An expansion keeps the line breaks of its macro, but is indented for its new place.
    fn laid_out_gap(&self, at: usize, run: &Run<'a>) -> Cow<'a, str> {
        let Some(token) = run.tokens.get(at).filter(|_| at > run.span.start) else {
            return "".into();
        };
        let gap = self.sources.gap(token.lead);
        let file = self.sources.file_of(token.origin);
        let follows_neighbour = self
            .previous
            .is_some_and(|it| it.origin.0 + 1 == token.origin.0);
        if follows_neighbour
            && token.lead == token.origin
            && file.krate == self.graph.root
            && file.made_at.is_none()
        {
            return gap.into();
        }
        let hugs = matches!(token.text, ")" | "]" | "," | ";") && !gap.contains('\n');
        let is_added_bracket = token.closes() && self.sources.spelled(token.origin) == "$";
        if hugs
            || is_added_bracket
            || self
                .previous
                .is_some_and(|it| it.lead == token.lead && (it.opens() || it.text == "<"))
        {
            return "".into();
        }
        let is_outermost = run.indents.len() == 1;
        let starts_item = is_outermost
            && matches!(run.tokens.before(at, 1), ";" | "}")
            && (token.text == "#"
                || token.kind == Kind::Ident && !matches!(token.text, "else" | "as"));
        if !gap.contains('\n') && !starts_item {
            return if gap.is_empty() { "" } else { " " }.into();
        }
        let blank = if has_blank_line(gap) { "\n" } else { "" };
        let step = if is_outermost || token.closes() {
            ""
        } else {
            "    "
        };
        format!(
            "\n{blank}{}{step}",
            run.indents.last().map_or("", String::as_str)
        )
        .into()
    }
}
