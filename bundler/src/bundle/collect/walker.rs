//! Walks any run of tokens, and adds the items, modules, macro calls and mentions in it to the program.
//!
//! Working on tokens treats macro input like any other code. What needs name resolution is left pending.

use super::attributes::{
    Attributes, custom_metas, has_procedural_macros, loose_attributes, may_have_attribute_macro,
    read_attributes,
};
use super::builder::Builder;
use super::calls::expand;
use super::context::Context;
use super::crate_attributes::note_crate_attributes;
use super::declarations::{Declaration, has_removable_body};
use super::definitions::macro_rules;
use super::directory::Directory;
use super::files::Files;
use super::imports::{extern_crate, use_declaration};
use super::linkage::note_linkage;
use super::paths::{hides_crate, mention_captures, path_in, read_path, visibility_site};
use super::tasks::{Call, Derive, Pending, Task};
use super::textual_scope::TextualScope;
use crate::bundle::program::*;
use crate::bundle::resolve::MacroMeaning;
use crate::bundle::sources::{Kind, Origin, SourceId, Span, Token, Tokens};
use crate::bundle::syntax::attribute::arguments;
use crate::bundle::syntax::cfg::conjunction;
use crate::bundle::syntax::paths::{after_turbofish, follows_type, path_words};
use crate::bundle::syntax::{Node, NodeKind, Shape, literal};
use anyhow::Result;
use std::rc::Rc;

pub struct Walker<'a> {
    pub builder: Builder<'a>,
    pub files: Files<'a>,
    pub textual: TextualScope,
    pub pending: Vec<Pending>,
}

impl<'a> Walker<'a> {
    pub fn new(builder: Builder<'a>) -> Self {
        Self {
            files: Files::new(builder.graph, builder.krate),
            builder,
            textual: TextualScope::default(),
            pending: Vec::new(),
        }
    }

    pub fn crate_root(&mut self) -> Result<Context> {
        let Self { builder, files, .. } = self;
        let path = builder.graph[builder.krate].root_file.clone();
        let text = builder.read(&path)?;
        let source = files.load(builder, &path, text)?;
        let cx = builder.add_root(source, Directory::of_file(path, None, None));
        self.module_file(&cx).map(|_| cx)
    }

    /// `nodes` may also hold some outside `span`.
    fn code(&mut self, span: Span, nodes: &[Node], cx: &Context) -> Result<()> {
        let tokens = self.builder.tokens(cx);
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
                (Kind::Punct, "#") => loose_attributes(&mut self.builder, at, cx),
                (Kind::Punct, "::") if continued.contains(&at) => at + 2,
                (Kind::Punct, "::") if tokens.is_word(at + 1) && follows_type(&tokens, at) => {
                    self.builder
                        .mention(cx, Mention::Associated(tokens[at + 1].name(), cx.scope));
                    at + 2
                }
                (Kind::Punct, "::") if tokens.is_word(at + 1) => {
                    self.path_at(at, &mut continued, cx)?
                }
                (Kind::Ident, "dyn") => {
                    self.builder.mention(cx, Mention::TraitObject);
                    at + 1
                }
                (Kind::Ident, "pub") => visibility_site(&mut self.builder, at, cx),
                (Kind::Ident, _) if token.is_word() => self.word(at, &mut continued, cx)?,
                (Kind::DollarCrate(_), _) => self.path_at(at, &mut continued, cx)?,
                (Kind::Literal, _) if cx.is_foreign_input => {
                    mention_captures(&mut self.builder, at, cx)
                }
                _ => at + 1,
            };
        }
        Ok(())
    }

    /// Reads the input of a macro that the judge expands, as if it were code.
    pub fn foreign_input(&mut self, span: Span, cx: &Context) -> Result<()> {
        let cx = Context {
            has_outline: false,
            is_foreign_input: true,
            ..cx.among(Shape::Statements, None)
        };
        self.code(span, &[], &cx)
    }

    /// Reads statements, an expression, a type or a pattern that syn has not seen.
    fn unparsed(&mut self, span: Span, cx: &Context) -> Result<()> {
        let tokens = self.builder.tokens(cx);
        let starts_node = |at: usize| {
            let text = tokens.text(at);
            matches!(
                text,
                "#" | "const" | "enum" | "extern" | "fn" | "impl" | "macro_rules" | "mod"
            ) || matches!(
                text,
                "static" | "struct" | "trait" | "type" | "union" | "use"
            )
        };
        let outliner = &mut self.files.outliner;
        let nodes = match span.clone().any(starts_node) {
            true => outliner
                .outline(&tokens, span.clone(), Shape::Statements)
                .ok(),
            false => Some(Rc::default()),
        };
        let cx = Context {
            has_outline: nodes.is_some(),
            ..cx.clone()
        };
        self.code(span, &nodes.unwrap_or_default(), &cx)
    }

    fn block(&mut self, open: usize, nodes: &[Node], cx: &Context) -> Result<usize> {
        let inside = self.builder.tokens(cx).inside(open);
        let inner = Context {
            scope: self.builder.add_inner_scope(cx),
            ..cx.clone()
        };
        let outer_macros = self.textual.newest;
        if cx.has_outline {
            self.code(inside.clone(), nodes, &inner)?;
        } else {
            self.unparsed(inside.clone(), &inner)?;
        }
        self.textual.newest = outer_macros;
        Ok(inside.end + 1)
    }

    fn word(&mut self, at: usize, continued: &mut Vec<usize>, cx: &Context) -> Result<usize> {
        let tokens = self.builder.tokens(cx);
        let (name, next) = (tokens[at].name(), tokens.text(at + 1));
        // `t.0. f()` is lexed with the float `0.`.
        let follows_index = tokens.kind(at.wrapping_sub(1)) == Some(Kind::Literal)
            && tokens.before(at, 1).ends_with('.');
        if tokens.is_lone(at.wrapping_sub(1), ".") || follows_index && tokens.before(at, 2) == "." {
            if matches!(next, "(" | "::") {
                self.builder.mention(cx, Mention::Method(name, cx.scope));
            }
            return Ok(at + 1);
        }
        if !cx.has_outline && matches!(tokens.before(at, 1), "fn" | "const") {
            // This may implement a trait's member, which the trait must then keep.
            self.builder
                .mention(cx, Mention::Associated(name, cx.scope));
        }
        let is_label = next == ":" && cx.has_outline && !name.starts_with(char::is_uppercase);
        if is_label || next != "::" && matches!(name, "self" | "Self" | "crate" | "super") {
            return Ok(at + 1);
        }
        self.path_at(at, continued, cx)
    }

    /// Reads the path or macro call that starts at `start`.
    fn path_at(&mut self, start: usize, continued: &mut Vec<usize>, cx: &Context) -> Result<usize> {
        let tokens = self.builder.tokens(cx);
        let (global, mut words) = path_words(&tokens, start);
        let end = words.last().map_or(start, |last| last + 1);
        let is_call = tokens.is_lone(end, "!") && tokens.kind(end + 1) == Some(Kind::Open);
        if let Some(colons) = after_turbofish(&tokens, end) {
            continued.push(colons);
            words.push(colons + 1);
        }
        if let (None, [head, member, ..]) = (global, &words[..])
            && hides_crate(&self.builder, tokens[*head].name(), cx)
        {
            self.builder
                .mention(cx, Mention::Associated(tokens[*member].name(), cx.scope));
            return Ok(member + 1);
        }
        let path = read_path(&mut self.builder, global, &words, None, cx);
        if !is_call {
            self.builder.mention(cx, Mention::Path(path));
            return Ok(end);
        }
        let call = start..tokens.tree_end(end + 1);
        self.inner_invocation(path, call.clone(), cx)?;
        Ok(call.end)
    }

    fn node(&mut self, node: &Node, cx: &Context) -> Result<()> {
        let builder = &mut self.builder;
        let attributes = read_attributes(builder, node.span.start, false, cx);
        if attributes.is_disabled {
            builder[cx.owner].patches.extend(attributes.patches);
            builder.patch(cx, node.span.clone(), Change::Remove, Need::Tidy);
        } else if let NodeKind::Gated = node.kind {
            self.gated(node, attributes, cx)?;
        } else if may_have_attribute_macro(builder, &attributes, cx) {
            self.defer(Task::Annotated(node.clone()), cx);
        } else {
            self.item(&Declaration {
                node,
                attributes,
                cx,
            })?;
        }
        Ok(())
    }

    fn gated(&mut self, node: &Node, attributes: Attributes, cx: &Context) -> Result<()> {
        let first_new = self.builder[cx.owner].children.len();
        self.builder[cx.owner].patches.extend(attributes.patches);
        self.code(attributes.end..node.span.end, &node.children, cx)?;
        let (program, conditions) = (&mut *self.builder.program, attributes.conditions);
        for at in first_new..program[cx.owner].children.len() {
            let child = program[cx.owner].children[at];
            program[child].conditions.extend_from_slice(&conditions);
        }
        program.gated.push(Gated {
            owner: cx.owner,
            source: cx.source,
            span: node.span.clone(),
            conditions,
        });
        Ok(())
    }

    pub fn item(&mut self, declared: &Declaration) -> Result<()> {
        let (builder, textual) = (&mut self.builder, &mut self.textual);
        match declared.node.kind {
            NodeKind::Module => self.module(declared)?,
            NodeKind::Invocation => self.item_invocation(declared)?,
            NodeKind::Use => use_declaration(builder, textual, !self.pending.is_empty(), declared),
            NodeKind::ExternCrate => extern_crate(builder, declared),
            NodeKind::MacroRules => macro_rules(builder, textual, declared),
            _ => {
                let item = declared.add_plain(builder);
                let inner = declared.cx.owned_by(item).among(Shape::Statements, None);
                self.item_text(declared.node, declared.attributes.end, &inner)?;
                note_linkage(&mut self.builder, item, declared);
                self.attribute_mentions(&declared.attributes, declared.cx, item);
            }
        }
        Ok(())
    }

    /// Reads everything after the attributes.
    fn item_text(&mut self, node: &Node, head: usize, cx: &Context) -> Result<()> {
        let tokens = self.builder.tokens(cx);
        let (shape, container) = match node.kind {
            NodeKind::Trait { .. } => (Shape::TraitMembers, Some(cx.owner)),
            NodeKind::Impl { .. } => (Shape::ImplMembers, Some(cx.owner)),
            NodeKind::ForeignBlock => (Shape::ForeignItems, None),
            NodeKind::Unknown => return self.foreign_input(head..node.span.end, cx),
            NodeKind::Function { .. } if has_removable_body(&self.builder, node, cx) => {
                let body = tokens.tree_start(node.span.end)..node.span.end;
                self.code(head..node.name, &[], cx)?;
                self.code(node.name + 1..body.start, &node.children, cx)?;
                let owner = self.builder.add(ItemKind::DefaultBody, body.clone(), cx);
                return self.code(body, &node.children, &cx.owned_by(owner));
            }
            _ => {
                self.code(head..node.name, &[], cx)?;
                return self.code(node.name + 1..node.span.end, &node.children, cx);
            }
        };
        let body = tokens.inside(tokens.tree_start(node.span.end));
        self.code(head..node.name, &[], cx)?;
        self.code(node.name + 1..body.start - 1, &node.children, cx)?;
        self.code(body, &node.children, &cx.among(shape, container))
    }

    /// Notes the attributes and derives of `item`, which stay unless they turn out to be ours.
    fn attribute_mentions(&mut self, attributes: &Attributes, cx: &Context, item: ItemId) {
        let tokens = self.builder.tokens(cx);
        for meta in custom_metas(&tokens, attributes) {
            let path = path_in(&mut self.builder, meta.span.start, cx);
            self.builder[item].mentions.push(Mention::Macro(path));
        }
        for meta in attributes.named(&tokens, "derive") {
            for name in tokens.split_commas(arguments(&tokens, &meta.span)) {
                let path = path_in(&mut self.builder, tokens.peel(name.clone()).start, cx);
                if has_procedural_macros(&self.builder) {
                    let conditions = meta.conditions.clone();
                    let derive = Derive {
                        subject: item,
                        path,
                        name,
                        conditions,
                    };
                    self.defer(Task::Derive(derive), cx);
                } else {
                    self.builder[item].mentions.push(Mention::Macro(path));
                }
            }
        }
    }

    fn module(&mut self, declared: &Declaration) -> Result<()> {
        let Declaration {
            node,
            attributes,
            cx,
        } = declared;
        let tokens = self.builder.tokens(cx);
        let mut choices = path_choices(&tokens, attributes);
        let is_inline = tokens.before(node.span.end, 1) == "}";
        match is_inline {
            true => choices.truncate(1),
            false => self.builder.inline_enclosing(cx.source),
        }
        let is_alternative = choices.len() > 1;
        if is_alternative {
            (self.builder).patch(cx, node.span.clone(), Change::Remove, Need::Required);
        }
        let outer_macros = self.textual.newest;
        let mut exports_macros = attributes.has(&tokens, "macro_use");
        for (path, condition) in choices {
            let builder = &mut self.builder;
            let mut inner = declared.add_module(builder, is_alternative);
            let (item, name) = (inner.owner, builder[inner.owner].name);
            if is_inline {
                let body = tokens.inside(tokens.tree_start(node.span.end));
                inner.directory = cx.directory.of_inline(name, path.as_deref());
                exports_macros |= self.module_body(body, &node.children, &inner)?;
                continue;
            }
            builder[item].conditions.extend(condition);
            let directory = cx.directory.of_module(name, path.as_deref());
            match self.files.open(builder, item, directory)? {
                Some(file) => (inner.source, inner.directory) = file,
                None => {
                    inner.source = (builder.program.sources)
                        .add_expansion(Vec::new(), tokens[node.name].origin)?
                }
            }
            if let ItemKind::Module(module) = &mut builder[item].kind {
                module.file = Some(inner.source);
            }
            inner.has_outline = true;
            exports_macros |= self.module_file(&inner)?;
        }
        if !exports_macros {
            self.textual.newest = outer_macros;
        }
        Ok(())
    }

    fn module_file(&mut self, cx: &Context) -> Result<bool> {
        let nodes = self.files.outline(&self.builder, cx)?;
        self.module_body(0..self.builder.tokens(cx).len(), &nodes, cx)
    }

    /// Returns whether the module's macros stay in scope after it.
    fn module_body(&mut self, body: Span, nodes: &[Node], cx: &Context) -> Result<bool> {
        let builder = &mut self.builder;
        let attributes = read_attributes(builder, body.start, true, cx);
        (builder[cx.owner].patches).extend_from_slice(&attributes.patches);
        if attributes.is_disabled {
            builder.patch(cx, body, Change::Remove, Need::Tidy);
            return Ok(false);
        }
        (builder[cx.owner].conditions).extend_from_slice(&attributes.conditions);
        if builder[cx.owner].parent.is_none() {
            note_crate_attributes(builder, &attributes, cx);
        }
        self.code(attributes.end..body.end, nodes, cx)?;
        Ok(attributes.has(&self.builder.tokens(cx), "macro_use"))
    }

    fn item_invocation(&mut self, declared: &Declaration) -> Result<()> {
        let (builder, Declaration { node, cx, .. }) = (&mut self.builder, declared);
        let path = path_in(builder, node.name, cx);
        let item = declared.add(builder, ItemKind::call(Some(path.clone()), true));
        let end = node.span.end - usize::from(builder.tokens(cx).before(node.span.end, 1) == ";");
        self.start_call(item, path, end, cx)
    }

    /// A call inside an item: a statement, expression, type or pattern.
    fn inner_invocation(&mut self, path: Path, span: Span, cx: &Context) -> Result<()> {
        let (kind, end) = (ItemKind::call(Some(path.clone()), false), span.end);
        let item = self.builder.add(kind, span, cx);
        self.builder[item].follows_parent = true;
        self.start_call(item, path, end, &cx.among(Shape::Statements, None))
    }

    fn start_call(&mut self, item: ItemId, path: Path, end: usize, cx: &Context) -> Result<()> {
        let (tokens, cx) = (self.builder.tokens(cx), cx.owned_by(item));
        let call = Call {
            item,
            input: tokens.inside(tokens.tree_start(end)),
            origin: tokens[path.head].origin,
            path,
        };
        // Expanding at once keeps textual scope exact. Any other name may yet be hidden.
        let (macros, true) = self.textual.candidates(self.builder.program, &call) else {
            self.defer(Task::Call(call), &cx);
            return Ok(());
        };
        self.expand_call(&call, macros.into(), &cx)
    }

    pub fn expand_call(&mut self, call: &Call, meaning: MacroMeaning, cx: &Context) -> Result<()> {
        let sources = expand(&mut self.builder, call, meaning, cx)?;
        self.read_expansions(call.item, &sources, call.origin, cx)
    }

    /// Reads what invocation `item` expands to.
    pub fn read_expansions(
        &mut self,
        item: ItemId,
        sources: &[SourceId],
        origin: Origin,
        cx: &Context,
    ) -> Result<()> {
        let limit = self.builder.recursion_limit();
        if cx.depth > limit {
            let message = format!(
                "macro expansion went past the recursion limit of {limit}; the macro may never stop"
            );
            return Err(self.builder.error(origin, message));
        }
        self.builder.invocation(item).expansions = sources.to_vec();
        for &source in sources {
            self.builder.program.callers.insert(source, item);
            let inner = Context {
                source,
                owner: item,
                depth: cx.depth + 1,
                has_outline: true,
                ..cx.clone()
            };
            let all = 0..self.builder.tokens(&inner).len();
            if cx.shape == Shape::Statements {
                self.unparsed(all, &inner)?;
            } else {
                let nodes = self.files.outline(&self.builder, &inner)?;
                self.code(all, &nodes, &inner)?;
            }
        }
        Ok(())
    }

    fn defer(&mut self, task: Task, cx: &Context) {
        let link = self.textual.extend(self.builder.program, None);
        self.pending.push(Pending {
            cx: cx.clone(),
            link,
            task,
        });
    }
}

/// Each `path` that may apply, with the condition under which it does. The first `path` wins.
fn path_choices(
    tokens: &[Token],
    attributes: &Attributes,
) -> Vec<(Option<String>, Option<String>)> {
    let mut choices: Vec<(Option<String>, Option<String>)> = Vec::new();
    let mut not_earlier: Vec<String> = Vec::new();
    let condition = |all: &[String]| (!all.is_empty()).then(|| conjunction(all));
    for meta in attributes.named(tokens, "path") {
        let path = tokens[meta.span.clone()]
            .iter()
            .find_map(|token| literal::string(token.text));
        choices.push((
            path,
            condition(&[&not_earlier[..], &meta.conditions].concat()),
        ));
        if meta.conditions.is_empty() {
            return choices;
        }
        not_earlier.push(format!("not({})", conjunction(&meta.conditions)));
    }
    choices.push((None, condition(&not_earlier)));
    choices
}
