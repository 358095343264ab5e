//! Reads paths and visibilities.

use super::builder::Builder;
use super::context::Context;
use crate::bundle::program::*;
use crate::bundle::sources::{Kind, Name, Tokens, intern};
use crate::bundle::syntax::attribute::visibility_at;
use crate::bundle::syntax::literal;
use crate::bundle::syntax::paths::{declares_parameter, path_words};
use crate::toolchain::crate_graph::{CrateId, Edition};

/// `keyword` is the `use` or `pub` before a path that edition 2015 reads from the root.
pub fn read_path(
    builder: &mut Builder,
    global: Option<usize>,
    words: &[usize],
    keyword: Option<usize>,
    cx: &Context,
) -> Path {
    let tokens = builder.tokens(cx);
    let head = words
        .first()
        .copied()
        .or(global)
        .or(keyword)
        .unwrap_or_default();
    let program = &*builder.program;
    let is_2015 = || {
        program.graph[program.sources.file_of(tokens[head].origin).krate].edition == Edition::E2015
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
        builder.require(tokens[head].name());
    }
    let segments = words
        .iter()
        .skip(usize::from(!names_first))
        .map(|&at| tokens[at].name())
        .collect();
    Path {
        anchor,
        segments,
        scope: cx.scope,
        source: cx.source,
        start: global.unwrap_or(head),
        head,
    }
}

pub fn path_in(builder: &mut Builder, start: usize, cx: &Context) -> Path {
    let (global, words) = path_words(&builder.tokens(cx), start);
    read_path(builder, global, &words, None, cx)
}

/// Whether `name` is both a dependency and a type parameter here.
pub fn hides_crate(builder: &Builder, name: Name, cx: &Context) -> bool {
    let program = &*builder.program;
    let declares =
        |item: ItemId| declares_parameter(program.tokens_of(item), program[item].name_at + 1, name);
    program.crates[builder.krate.0]
        .extern_prelude
        .contains_key(name)
        && program.ancestors(cx.owner).any(declares)
}

pub fn mention_captures(builder: &mut Builder, at: usize, cx: &Context) -> usize {
    let mut text = builder.tokens(cx)[at].text;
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
            builder.mention(cx, Mention::Format(letter));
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
        builder.mention(cx, Mention::Path(path));
    }
    at + 1
}

pub fn read_visibility(builder: &Builder, at: usize, cx: &Context) -> Visibility {
    let (program, tokens) = (&*builder.program, builder.tokens(cx));
    let span = visibility_at(&tokens, at);
    if span.len() == 1 {
        return Visibility::Public;
    }
    // The path can only lead to a module round this one, so counting its steps is enough.
    let modules: Vec<ScopeId> = program.modules(cx.scope).collect();
    let root = modules.len() - 1;
    let steps = (at + 2..span.end).filter(|&at| tokens.is_word(at) || tokens.text(at) == "$crate");
    let start = if matches!(tokens.text(at + 3), ")" | "self" | "super") || span.is_empty() {
        0
    } else {
        root
    };
    let level = steps.fold(start, |level, at| match tokens.text(at) {
        "self" => level,
        "super" => (level + 1).min(root),
        "crate" | "$crate" => root,
        _ => level.saturating_sub(1),
    });
    Visibility::Within(modules[level])
}

/// Reads the visibility at `at`, if there is one, and returns its end.
pub fn visibility_site(builder: &mut Builder, at: usize, cx: &Context) -> usize {
    let tokens = builder.tokens(cx);
    let span = visibility_at(&tokens, at);
    if span.len() == 4 && tokens.text(at + 2) == "crate" {
        builder.patch(cx, at + 2..at + 3, Change::Narrow(cx.scope), Need::Required);
    } else if span.len() > 4 {
        let words: Vec<usize> = (at + 3..span.end - 1)
            .filter(|&at| !matches!(tokens.text(at), "::" | ""))
            .collect();
        let global = Some(at + 3).filter(|&at| tokens.text(at) == "::");
        let path = read_path(builder, global, &words, Some(at), cx);
        builder.mention(cx, Mention::Path(path));
    }
    span.end
}
