//! Walks any run of tokens, noting the names that it mentions and the items and calls inside it.
//!
//! Working on tokens treats macro input like any other code.

use super::collector::Collector;
use super::context::Context;
use crate::bundle::program::*;
use crate::bundle::sources::{Kind, Name, Span, Tokens, intern};
use crate::bundle::syntax::attribute::{attribute_at, visibility_at};
use crate::bundle::syntax::paths::{after_turbofish, declares_parameter, follows_type, path_words};
use crate::bundle::syntax::{Node, Shape, literal};
use crate::toolchain::crate_graph::{CrateId, Edition};
use anyhow::Result;

impl Collector<'_, '_> {
    /// `nodes` may also hold some outside `span`.
    pub(super) fn code(&mut self, span: Span, nodes: &[Node], cx: &Context) -> Result<()> {
        let tokens = self.tokens(cx);
        let mut nodes = &nodes[nodes.partition_point(|node| node.span.start < span.start)..];
        // The `::` after a turbofish, whose segment was read with the path before it.
        let mut continued: Vec<usize> = Vec::new();
        let mut at = span.start;
        while at < span.end {
            nodes = &nodes[nodes.iter().take_while(|node| node.span.start < at).count()..];
            if let Some(node) = nodes.first().filter(|node| node.span.start == at) {
                self.node(node, cx)?;
                at = node.span.end;
                continue;
            }
            let token = &tokens[at];
            at = match (token.kind, token.text) {
                (Kind::Open, "{") => self.block(at, nodes, cx)?,
                (Kind::Punct, "#") => self.loose_attributes(at, cx),
                (Kind::Punct, "::") if continued.contains(&at) => at + 2,
                (Kind::Punct, "::") if tokens.is_word(at + 1) && follows_type(&tokens, at) => {
                    self.mention(cx, Mention::Associated(tokens[at + 1].name(), cx.scope));
                    at + 2
                }
                (Kind::Punct, "::") if tokens.is_word(at + 1) => {
                    self.path_at(at, &mut continued, cx)?
                }
                (Kind::Ident, "dyn") => {
                    self.mention(cx, Mention::TraitObject);
                    at + 1
                }
                (Kind::Ident, "pub") => self.visibility_site(at, cx)?,
                (Kind::Ident, _) if token.is_word() => self.word(at, &mut continued, cx)?,
                (Kind::DollarCrate(_), _) => self.path_at(at, &mut continued, cx)?,
                (Kind::Literal, _) if cx.is_foreign_input => self.format_string(at, cx),
                _ => at + 1,
            };
        }
        Ok(())
    }

    /// Reads the input of a macro that the judge expands, as if it were code.
    pub(super) fn foreign_input(&mut self, span: Span, cx: &Context) -> Result<()> {
        let cx = Context {
            shape: Shape::Statements,
            container: None,
            has_outline: false,
            is_foreign_input: true,
            ..cx.clone()
        };
        self.code(span, &[], &cx)
    }

    /// Reads statements, an expression, a type or a pattern that syn has not seen.
    pub(super) fn unparsed(&mut self, span: Span, cx: &Context) -> Result<()> {
        let tokens = self.tokens(cx);
        let starts_node = |at: usize| {
            matches!(
                tokens.text(at),
                "#" | "const" | "enum" | "extern" | "fn" | "impl" | "macro_rules" | "mod"
            ) || matches!(
                tokens.text(at),
                "static" | "struct" | "trait" | "type" | "union" | "use"
            )
        };
        let nodes = span.clone().any(starts_node).then(|| {
            self.outliner
                .outline(&tokens, span.clone(), Shape::Statements)
        });
        match nodes {
            Some(Ok(nodes)) => self.code(
                span,
                &nodes,
                &Context {
                    has_outline: true,
                    ..cx.clone()
                },
            ),
            Some(Err(_)) => self.code(
                span,
                &[],
                &Context {
                    has_outline: false,
                    ..cx.clone()
                },
            ),
            None => self.code(
                span,
                &[],
                &Context {
                    has_outline: true,
                    ..cx.clone()
                },
            ),
        }
    }

    fn block(&mut self, open: usize, nodes: &[Node], cx: &Context) -> Result<usize> {
        let inside = self.tokens(cx).inside(open);
        let inner = Context {
            scope: self.add_inner_scope(cx),
            ..cx.clone()
        };
        let outer_macros = self.textual;
        if cx.has_outline {
            self.code(inside.clone(), nodes, &inner)?;
        } else {
            self.unparsed(inside.clone(), &inner)?;
        }
        self.textual = outer_macros;
        Ok(inside.end + 1)
    }

    fn loose_attributes(&mut self, at: usize, cx: &Context) -> usize {
        let Some(first) = attribute_at(&self.tokens(cx), at) else {
            return at + 1;
        };
        let attributes = self.attributes(at, first.is_inner, cx);
        let is_safe = |patch: &Patch| patch.need == Need::Required || cx.has_outline;
        self.program()[cx.owner]
            .patches
            .extend(attributes.patches.into_iter().filter(is_safe));
        attributes.end
    }

    /// Reads the visibility at `at`, if there is one, and returns its end.
    pub(super) fn visibility_site(&mut self, at: usize, cx: &Context) -> Result<usize> {
        let tokens = self.tokens(cx);
        let span = visibility_at(&tokens, at);
        if span.len() == 4 && tokens.text(at + 2) == "crate" {
            self.patch(cx, at + 2..at + 3, Change::Narrow(cx.scope), Need::Required);
        } else if span.len() > 4 {
            let words: Vec<usize> = (at + 3..span.end - 1)
                .filter(|&at| !matches!(tokens.text(at), "::" | ""))
                .collect();
            let global = Some(at + 3).filter(|&at| tokens.text(at) == "::");
            let path = self.path(global, &words, Some(at), cx)?;
            self.mention(cx, Mention::Path(path));
        }
        Ok(span.end)
    }

    fn word(&mut self, at: usize, continued: &mut Vec<usize>, cx: &Context) -> Result<usize> {
        let tokens = self.tokens(cx);
        let (name, next) = (tokens[at].name(), tokens.text(at + 1));
        // `t.0. f()` is lexed with the float `0.`.
        let follows_index = tokens.kind(at.wrapping_sub(1)) == Some(Kind::Literal)
            && tokens.before(at, 1).ends_with('.');
        if tokens.is_lone(at.wrapping_sub(1), ".") || follows_index && tokens.before(at, 2) == "." {
            if matches!(next, "(" | "::") {
                self.mention(cx, Mention::Method(name, cx.scope));
            }
            return Ok(at + 1);
        }
        if !cx.has_outline && matches!(tokens.before(at, 1), "fn" | "const") {
            // This may implement a trait's member, which the trait must then keep.
            self.mention(cx, Mention::Associated(name, cx.scope));
        }
        let is_label = next == ":" && cx.has_outline && !name.starts_with(char::is_uppercase);
        if is_label || next != "::" && matches!(name, "self" | "Self" | "crate" | "super") {
            return Ok(at + 1);
        }
        self.path_at(at, continued, cx)
    }

    /// Reads the path or macro call that starts at `start`.
    fn path_at(&mut self, start: usize, continued: &mut Vec<usize>, cx: &Context) -> Result<usize> {
        let tokens = self.tokens(cx);
        let (global, mut words) = path_words(&tokens, start);
        let end = words.last().map_or(start, |last| last + 1);
        let is_call = tokens.is_lone(end, "!") && tokens.kind(end + 1) == Some(Kind::Open);
        if let Some(colons) = after_turbofish(&tokens, end) {
            continued.push(colons);
            words.push(colons + 1);
        }
        if let (None, [head, member, ..]) = (global, &words[..])
            && self.hides_crate(tokens[*head].name(), cx)
        {
            self.mention(cx, Mention::Associated(tokens[*member].name(), cx.scope));
            return Ok(member + 1);
        }
        let path = self.path(global, &words, None, cx)?;
        if !is_call {
            self.mention(cx, Mention::Path(path));
            return Ok(end);
        }
        let call = start..tokens.tree_end(end + 1);
        self.inner_invocation(path, call.clone(), cx)?;
        Ok(call.end)
    }

    /// Whether `name` is both a dependency and a type parameter here.
    fn hides_crate(&self, name: Name, cx: &Context) -> bool {
        let program = self.view();
        let declares = |item: ItemId| {
            declares_parameter(program.tokens_of(item), program[item].name_at + 1, name)
        };
        program.crates[self.krate.0]
            .extern_prelude
            .contains_key(name)
            && program.ancestors(cx.owner).any(declares)
    }

    /// `keyword` is the `use` or `pub` before a path that edition 2015 reads from the root.
    pub(super) fn path(
        &mut self,
        global: Option<usize>,
        words: &[usize],
        keyword: Option<usize>,
        cx: &Context,
    ) -> Result<Path> {
        let tokens = self.tokens(cx);
        let head = words
            .first()
            .copied()
            .or(global)
            .or(keyword)
            .unwrap_or_default();
        let program = self.view();
        let is_2015 = || {
            program.graph[program.sources.file_of(tokens[head].origin).krate].edition
                == Edition::E2015
        };
        let anchor = match (tokens[head].kind, tokens[head].text) {
            (Kind::DollarCrate(krate), _) => Anchor::DollarCrate(CrateId(krate.into())),
            (_, "crate") => Anchor::Crate,
            (_, "Self") => Anchor::SelfType,
            (_, "self" | "super") => Anchor::Lexical,
            _ if words.is_empty() => Anchor::Crate,
            _ if global.or(keyword).is_some() && is_2015() => Anchor::Root,
            _ if global.is_some() => Anchor::Extern,
            _ => Anchor::Lexical,
        };
        let names_first = matches!(anchor, Anchor::Lexical | Anchor::Extern | Anchor::Root);
        if names_first && (words.len() > 1 || keyword.is_some()) {
            self.require(tokens[head].name())?;
        }
        let segments = words
            .iter()
            .skip(usize::from(!names_first))
            .map(|&at| tokens[at].name())
            .collect();
        Ok(Path {
            anchor,
            segments,
            scope: cx.scope,
            source: cx.source,
            start: global.unwrap_or(head),
            head,
        })
    }

    fn format_string(&mut self, at: usize, cx: &Context) -> usize {
        let mut text = self.tokens(cx)[at].text;
        // An escape can spell a brace or a letter.
        if text.contains("\\x") || text.contains("\\u") {
            text = literal::string(text).map_or(text, |value| intern(&value));
        }
        for (brace, _) in text.match_indices('}') {
            if let Some(letter) = text[..brace]
                .trim_end()
                .chars()
                .last()
                .filter(char::is_ascii_alphabetic)
            {
                self.mention(cx, Mention::Format(letter));
            }
        }
        for name in literal::captures(text) {
            let segments = Box::new([&text[name]]);
            let path = Path {
                anchor: Anchor::Lexical,
                segments,
                scope: cx.scope,
                source: cx.source,
                start: at,
                head: at,
            };
            self.mention(cx, Mention::Path(path));
        }
        at + 1
    }
}
