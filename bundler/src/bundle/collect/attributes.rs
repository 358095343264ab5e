//! Evaluates `cfg` and `cfg_attr`, and decides which attributes go into the bundle.

use super::builder::Builder;
use super::context::Context;
use super::lints::{is_for_tool, is_noise};
use super::paths::path_in;
use crate::bundle::expand::procedural::text;
use crate::bundle::program::*;
use crate::bundle::sources::{Span, Token, Tokens};
use crate::bundle::syntax::attribute::{
    Attribute, arguments, attribute_at, attributes_from, is_built_in,
};
use crate::bundle::syntax::cfg::{Truth, conjunction};

#[derive(Default)]
pub struct Attributes {
    /// The first token after them.
    pub end: usize,
    pub is_disabled: bool,
    /// The predicates of the `cfg`s that stay open.
    pub conditions: Vec<String>,
    /// Without the `cfg`s.
    pub metas: Vec<Meta>,
    pub patches: Vec<Patch>,
}

/// One attribute, taken out of any `cfg_attr`.
#[derive(Clone)]
pub struct Meta {
    pub span: Span,
    /// The predicates of the `cfg_attr`s round it that stay open.
    pub conditions: Vec<String>,
}

impl Meta {
    /// Looks inside `unsafe(…)`.
    pub fn name(&self, tokens: &[Token]) -> &'static str {
        match tokens.text(self.span.start) {
            "unsafe" => tokens.text(self.span.start + 2),
            _ if tokens.text(self.span.start + 1) == "::" => "",
            name => name,
        }
    }

    /// The text round the meta that makes it an attribute again.
    pub fn brackets(&self, is_inner: bool) -> (String, &'static str) {
        let pound = if is_inner { "#!" } else { "#" };
        match &self.conditions[..] {
            [] => (format!("{pound}["), "]"),
            all => (format!("{pound}[cfg_attr({}, ", conjunction(all)), ")]"),
        }
    }
}

impl Attributes {
    pub fn named<'a>(
        &'a self,
        tokens: &'a [Token],
        name: &'a str,
    ) -> impl Iterator<Item = &'a Meta> {
        self.metas
            .iter()
            .filter(move |meta| meta.name(tokens) == name)
    }

    pub fn has(&self, tokens: &[Token], name: &str) -> bool {
        self.named(tokens, name).next().is_some()
    }
}

/// Reads the inner or the outer attributes that start at `at`.
pub fn read_attributes(builder: &Builder, at: usize, is_inner: bool, cx: &Context) -> Attributes {
    let tokens = builder.program.sources.tokens(cx.source);
    let all = Attributes {
        end: at,
        ..Attributes::default()
    };
    let mut reader = AttributeReader {
        builder,
        cx,
        tokens,
        is_inner,
        all,
    };
    attributes_from(tokens, at, is_inner).for_each(|it| reader.attribute(&it));
    reader.all
}

struct AttributeReader<'a> {
    builder: &'a Builder<'a>,
    cx: &'a Context,
    tokens: &'a [Token],
    is_inner: bool,
    all: Attributes,
}

impl AttributeReader<'_> {
    fn attribute(&mut self, attribute: &Attribute) {
        self.all.end = attribute.span.end;
        let mut metas = self.flatten(attribute.meta.clone(), Vec::new());
        metas.retain(|meta| self.sort_out(meta));
        if self.tokens.text(attribute.meta.start) == "doc" && self.builder.is_solution() {
            self.patch(
                attribute.span.clone(),
                Change::RemoveAttribute,
                Need::Minify,
            );
        }
        self.reassemble(attribute, &metas);
    }

    fn patch(&mut self, span: Span, change: Change, need: Need) {
        self.all.patches.push(self.cx.patch(span, change, need));
    }

    fn predicate(&mut self, span: Span) -> Truth {
        read_predicate(self.builder, span, &mut self.all.patches, self.cx)
    }

    /// The meta at `span`, or those in it if it is a `cfg_attr`.
    fn flatten(&mut self, span: Span, conditions: Vec<String>) -> Vec<Meta> {
        let (tokens, mut meta) = (self.tokens, Meta { span, conditions });
        if meta.name(tokens) != "cfg_attr" {
            return vec![meta];
        }
        let mut parts = tokens
            .split_commas(arguments(tokens, &meta.span))
            .into_iter();
        match parts.next().map(|predicate| self.predicate(predicate)) {
            Some(Truth::Known(true)) => {}
            Some(Truth::Open(predicate)) => meta.conditions.push(predicate),
            _ => return Vec::new(),
        }
        let metas = parts.flat_map(|part| self.flatten(tokens.peel(part), meta.conditions.clone()));
        metas.collect()
    }

    /// Records `meta`, and says whether it is printed.
    fn sort_out(&mut self, meta: &Meta) -> bool {
        let Self {
            builder,
            cx,
            tokens,
            ..
        } = *self;
        let (name, span) = (meta.name(tokens), meta.span.clone());
        if name == "cfg" {
            return self.gate(meta);
        }
        self.all.metas.push(meta.clone());
        self.all.is_disabled |= matches!(name, "test" | "bench") && meta.conditions.is_empty();
        let reads_outside = |token: &Token| matches!(token.text, "include_str" | "env");
        let is_doc_from_outside = name == "doc" && tokens[span.clone()].iter().any(reads_outside);
        if is_doc_from_outside || name == "macro_export" && !builder.is_solution() {
            self.patch(span, Change::Replace("allow()".into()), Need::Required);
            return false;
        }
        // In one crate, lints reach other crates' code and macros, and miss the docs that minifying drops.
        if matches!(name, "deny" | "forbid") {
            let level = if builder.is_solution() {
                "warn"
            } else {
                "allow"
            };
            let need = match builder.graph.crates.len() {
                1 => Need::Minify,
                _ => Need::Required,
            };
            self.patch(
                span.start..span.start + 1,
                Change::Replace(level.into()),
                need,
            );
        }
        if builder.is_solution() {
            return name != "path";
        }
        let program = &*builder.program;
        let is_for_crate = self.is_inner
            && match name {
                "allow" | "expect" | "no_implicit_prelude" => false,
                "macro_use" => program[cx.owner].parent.is_none(),
                _ => true,
            };
        let is_in_module = program[cx.scope].owner == cx.owner;
        !(is_noise(program, builder.krate, tokens, &span)
            || name == "path"
            || is_for_crate && is_in_module)
    }

    /// Applies a `cfg`, and says whether it is printed.
    fn gate(&mut self, meta: &Meta) -> bool {
        let parts = self.tokens.split_commas(arguments(self.tokens, &meta.span));
        let Some(truth) = parts.into_iter().next().map(|it| self.predicate(it)) else {
            return true;
        };
        let unless = || format!("not({})", conjunction(&meta.conditions));
        let conditions = &mut self.all.conditions;
        match (truth, meta.conditions.is_empty()) {
            (Truth::Known(true), _) => return false,
            (Truth::Known(false), true) => self.all.is_disabled = true,
            (Truth::Known(false), false) => conditions.push(unless()),
            (Truth::Open(predicate), true) => conditions.push(predicate),
            (Truth::Open(predicate), false) => {
                conditions.push(format!("any({}, {predicate})", unless()))
            }
        }
        true
    }

    /// Replaces what stands between the metas that stay, so that other patches can still reach them.
    fn reassemble(&mut self, attribute: &Attribute, kept: &[Meta]) {
        let Span { start: mut at, end } = attribute.span;
        match kept {
            [] => return self.patch(at..end, Change::RemoveAttribute, Need::Tidy),
            [only] if only.span == attribute.meta => return,
            _ => {}
        }
        let mut closing = "";
        for meta in kept {
            let (open, close) = meta.brackets(attribute.is_inner);
            let between = format!("{closing} {open}").trim_start().to_owned();
            self.patch(at..meta.span.start, Change::Replace(between), Need::Tidy);
            (at, closing) = (meta.span.end, close);
        }
        self.patch(at..end, Change::Replace(closing.to_owned()), Need::Tidy);
    }
}

/// Evaluates a predicate, and notes how to spell it for a judge that knows no features.
pub fn read_predicate(
    builder: &Builder,
    span: Span,
    patches: &mut Vec<Patch>,
    cx: &Context,
) -> Truth {
    let mut decided: Vec<(Span, bool)> = Vec::new();
    let tokens = builder.program.sources.tokens(cx.source);
    let truth = builder
        .configuration()
        .evaluate(tokens, span.clone(), &mut decided);
    let replace = |span, text: &str, need| cx.patch(span, Change::Replace(text.into()), need);
    if let Truth::Open(rest) = &truth {
        patches.push(cx.patch(span.clone(), Change::Open(rest.clone()), Need::Required));
    }
    if let (Truth::Open(rest), false) = (&truth, decided.is_empty() && span.len() < 12) {
        patches.push(replace(span, rest, Need::Tidy));
    }
    for (option, value) in decided {
        patches.push(replace(
            option,
            if value { "all()" } else { "any()" },
            Need::Required,
        ));
    }
    truth
}

pub fn loose_attributes(builder: &mut Builder, at: usize, cx: &Context) -> usize {
    let Some(first) = attribute_at(&builder.tokens(cx), at) else {
        return at + 1;
    };
    let attributes = read_attributes(builder, at, first.is_inner, cx);
    let is_safe = |patch: &Patch| patch.need == Need::Required || cx.has_outline;
    builder[cx.owner]
        .patches
        .extend(attributes.patches.into_iter().filter(is_safe));
    attributes.end
}

/// Removes an attribute that the judge would reject.
pub fn drop_attribute(builder: &mut Builder, meta: &Meta, cx: &Context) {
    let (tokens, span) = (builder.tokens(cx), &meta.span);
    let pound = span
        .start
        .wrapping_sub(2 + usize::from(tokens.before(span.start, 2) == "!"));
    if (tokens.text(pound), tokens.before(span.start, 1)) == ("#", "[") {
        builder.patch(cx, pound..span.end + 1, Change::RemoveAttribute, Need::Tidy);
    }
    builder.patch(
        cx,
        span.clone(),
        Change::Replace("allow()".to_owned()),
        Need::Required,
    );
}

/// The attributes that neither rustc nor a tool defines.
pub fn custom_metas<'a>(
    tokens: &'a [Token],
    attributes: &'a Attributes,
) -> impl Iterator<Item = &'a Meta> {
    let is_custom = |meta: &&Meta| {
        !meta.span.is_empty() && !is_built_in(meta.name(tokens)) && !is_for_tool(tokens, &meta.span)
    };
    attributes.metas.iter().filter(is_custom)
}

pub fn has_procedural_macros(builder: &Builder) -> bool {
    builder.graph.crates.iter().any(|krate| krate.is_proc_macro)
}

/// Also asks for the crates that the attributes name.
pub fn may_have_attribute_macro(
    builder: &mut Builder,
    attributes: &Attributes,
    cx: &Context,
) -> bool {
    let tokens = builder.tokens(cx);
    let mut has_custom = false;
    for meta in custom_metas(&tokens, attributes) {
        path_in(builder, meta.span.start, cx);
        has_custom = true;
    }
    has_custom && has_procedural_macros(builder)
}

/// `metas` as the attributes of an item that a procedural macro reads.
pub fn spell_attributes<'a>(tokens: &[Token], metas: impl Iterator<Item = &'a Meta>) -> String {
    let spell = |meta: &Meta| {
        let (open, close) = meta.brackets(false);
        format!("{open}{}{close}\n", text::print(&tokens[meta.span.clone()]))
    };
    metas.map(spell).collect()
}
