//! Evaluates `cfg` and `cfg_attr`, and decides which attributes go into the bundle.

use super::collector::Collector;
use super::context::Context;
use super::lints::is_noise;
use crate::bundle::expand::procedural::text;
use crate::bundle::program::{Change, Need, Patch};
use crate::bundle::sources::{Span, Token, Tokens};
use crate::bundle::syntax::attribute::{Attribute, arguments, attributes_from};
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

    fn patch(&mut self, cx: &Context, span: Span, change: Change, need: Need) {
        self.patches.push(Patch {
            source: cx.source,
            span,
            change,
            need,
        });
    }
}

impl Collector<'_, '_> {
    /// Reads the inner or the outer attributes that start at `at`.
    pub(super) fn attributes(&self, at: usize, inner: bool, cx: &Context) -> Attributes {
        let tokens = self.view().sources.tokens(cx.source);
        let mut all = Attributes {
            end: at,
            ..Attributes::default()
        };
        for attribute in attributes_from(tokens, at, inner) {
            all.end = attribute.span.end;
            let mut metas: Vec<Meta> = Vec::new();
            self.flatten(
                Meta {
                    span: attribute.meta.clone(),
                    conditions: Vec::new(),
                },
                &mut metas,
                &mut all,
                cx,
            );
            metas.retain(|meta| self.sort_out(meta, inner, &mut all, cx));
            if tokens.text(attribute.meta.start) == "doc" && self.is_solution() {
                all.patch(
                    cx,
                    attribute.span.clone(),
                    Change::RemoveAttribute,
                    Need::Minify,
                );
            }
            reassemble(&attribute, &metas, &mut all, cx);
        }
        all
    }

    /// Evaluates a predicate, and notes how to spell it for a judge that knows no features.
    pub(super) fn predicate(&self, span: Span, patches: &mut Vec<Patch>, cx: &Context) -> Truth {
        let mut decided: Vec<(Span, bool)> = Vec::new();
        let tokens = self.view().sources.tokens(cx.source);
        let truth = self
            .configuration()
            .evaluate(tokens, span.clone(), &mut decided);
        let replace = |span: Span, text: &str, need: Need| Patch {
            source: cx.source,
            span,
            change: Change::Replace(text.to_owned()),
            need,
        };
        if let Truth::Open(rest) = &truth {
            patches.push(Patch {
                change: Change::Open(rest.clone()),
                ..replace(span.clone(), "", Need::Required)
            });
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

    fn flatten(&self, meta: Meta, metas: &mut Vec<Meta>, all: &mut Attributes, cx: &Context) {
        let tokens = self.view().sources.tokens(cx.source);
        if meta.name(tokens) != "cfg_attr" {
            return metas.push(meta);
        }
        let mut parts = tokens
            .split_commas(arguments(tokens, &meta.span))
            .into_iter();
        let mut conditions = meta.conditions;
        match parts
            .next()
            .map(|predicate| self.predicate(predicate, &mut all.patches, cx))
        {
            Some(Truth::Known(true)) => {}
            Some(Truth::Open(predicate)) => conditions.push(predicate),
            _ => return,
        }
        for part in parts {
            self.flatten(
                Meta {
                    span: tokens.peel(part),
                    conditions: conditions.clone(),
                },
                metas,
                all,
                cx,
            );
        }
    }

    /// Records `meta`, and says whether it is printed.
    fn sort_out(&self, meta: &Meta, is_inner: bool, all: &mut Attributes, cx: &Context) -> bool {
        let tokens = self.view().sources.tokens(cx.source);
        let name = meta.name(tokens);
        if name == "cfg" {
            return self.gate(meta, all, cx);
        }
        all.metas.push(meta.clone());
        all.is_disabled |= matches!(name, "test" | "bench") && meta.conditions.is_empty();
        let span = meta.span.clone();
        let reads_outside = |token: &Token| matches!(token.text, "include_str" | "env");
        let is_doc_from_outside = name == "doc" && tokens[span.clone()].iter().any(reads_outside);
        if is_doc_from_outside || name == "macro_export" && !self.is_solution() {
            all.patch(
                cx,
                span,
                Change::Replace("allow()".to_owned()),
                Need::Required,
            );
            return false;
        }
        // In one crate, lints reach other crates' code and macros, and miss the docs that minifying drops.
        if matches!(name, "deny" | "forbid") {
            let is_alone = self.view().graph.crates.len() == 1;
            let level = if self.is_solution() { "warn" } else { "allow" };
            all.patch(
                cx,
                span.start..span.start + 1,
                Change::Replace(level.to_owned()),
                if is_alone {
                    Need::Minify
                } else {
                    Need::Required
                },
            );
        }
        if self.is_solution() {
            return name != "path";
        }
        let is_for_crate = is_inner
            && match name {
                "allow" | "expect" | "no_implicit_prelude" => false,
                "macro_use" => self.view()[cx.owner].parent.is_none(),
                _ => true,
            };
        let is_in_module = self.view()[cx.scope].owner == cx.owner;
        !(is_noise(tokens, &span, self.configuration().krate)
            || name == "path"
            || is_for_crate && is_in_module)
    }

    fn gate(&self, meta: &Meta, all: &mut Attributes, cx: &Context) -> bool {
        let tokens = self.view().sources.tokens(cx.source);
        let Some(predicate) = tokens
            .split_commas(arguments(tokens, &meta.span))
            .into_iter()
            .next()
        else {
            return true;
        };
        let unless = || format!("not({})", conjunction(&meta.conditions));
        match (
            self.predicate(predicate, &mut all.patches, cx),
            meta.conditions.is_empty(),
        ) {
            (Truth::Known(true), _) => return false,
            (Truth::Known(false), true) => all.is_disabled = true,
            (Truth::Known(false), false) => all.conditions.push(unless()),
            (Truth::Open(predicate), true) => all.conditions.push(predicate),
            (Truth::Open(predicate), false) => all
                .conditions
                .push(format!("any({}, {predicate})", unless())),
        }
        true
    }
}

/// Replaces what stands between the metas that stay, so that other patches can still reach them.
fn reassemble(attribute: &Attribute, kept: &[Meta], all: &mut Attributes, cx: &Context) {
    match kept {
        [] => {
            return all.patch(
                cx,
                attribute.span.clone(),
                Change::RemoveAttribute,
                Need::Tidy,
            );
        }
        [only] if only.span == attribute.meta => return,
        _ => {}
    }
    let (mut at, mut closing) = (attribute.span.start, "");
    for meta in kept {
        let (open, close) = meta.brackets(attribute.is_inner);
        let between = if closing.is_empty() {
            open
        } else {
            format!("{closing} {open}")
        };
        all.patch(
            cx,
            at..meta.span.start,
            Change::Replace(between),
            Need::Tidy,
        );
        (at, closing) = (meta.span.end, close);
    }
    all.patch(
        cx,
        at..attribute.span.end,
        Change::Replace(closing.to_owned()),
        Need::Tidy,
    );
}

impl Collector<'_, '_> {
    /// Removes an attribute that the judge would reject.
    pub(super) fn drop_attribute(&mut self, meta: &Meta, cx: &Context) {
        let (tokens, span) = (self.tokens(cx), &meta.span);
        let pound = span
            .start
            .wrapping_sub(2 + usize::from(tokens.before(span.start, 2) == "!"));
        if (tokens.text(pound), tokens.before(span.start, 1)) == ("#", "[") {
            self.patch(cx, pound..span.end + 1, Change::RemoveAttribute, Need::Tidy);
        }
        self.patch(
            cx,
            span.clone(),
            Change::Replace("allow()".to_owned()),
            Need::Required,
        );
    }
}

/// `metas` as the attributes of an item that a procedural macro reads.
pub fn spell_attributes<'a>(tokens: &[Token], metas: impl Iterator<Item = &'a Meta>) -> String {
    let spell = |meta: &Meta| {
        let (open, close) = meta.brackets(false);
        format!("{open}{}{close}\n", text::print(&tokens[meta.span.clone()]))
    };
    metas.map(spell).collect()
}
