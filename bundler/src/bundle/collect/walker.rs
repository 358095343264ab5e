//! Walks any run of tokens, and adds the items, modules, macro calls and mentions in it to the program.
//!
//! Working on tokens treats macro input like any other code. What needs name resolution is left pending.

use super::attributes::{Attributes, loose_attributes, read_attributes};
use super::attributes::{custom_metas, has_procedural_macros, may_have_attribute_macro};
use super::builder::Builder;
use super::calls::expand;
use super::context::Context;
use super::crate_attributes::note_crate_attributes;
use super::declarations::{declare, declare_variants, has_removable_body, kind_of};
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
        let path = self.builder.program.graph[self.builder.krate]
            .root_file
            .clone();
        let text = self.builder.read(&path)?;
        let source = self.files.load(&mut self.builder, &path, text)?;
        let cx = self
            .builder
            .add_root(source, Directory::of_file(path, None, None));
        let nodes = self
            .files
            .outline(&self.builder.program.sources, source, Shape::Items)?;
        self.module_body(0..self.builder.tokens(&cx).len(), &nodes, &cx)?;
        Ok(cx)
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
            matches!(
                tokens.text(at),
                "#" | "const" | "enum" | "extern" | "fn" | "impl" | "macro_rules" | "mod"
            ) || matches!(
                tokens.text(at),
                "static" | "struct" | "trait" | "type" | "union" | "use"
            )
        };
        let nodes = match span.clone().any(starts_node) {
            true => (self
                .files
                .outliner
                .outline(&tokens, span.clone(), Shape::Statements))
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
        let attributes = read_attributes(&self.builder, node.span.start, false, cx);
        if attributes.is_disabled {
            self.builder.program[cx.owner]
                .patches
                .extend(attributes.patches);
            self.builder
                .patch(cx, node.span.clone(), Change::Remove, Need::Tidy);
            return Ok(());
        }
        if let NodeKind::Gated = node.kind {
            self.builder.program[cx.owner]
                .patches
                .extend(attributes.patches);
            let first_new = self.builder.program[cx.owner].children.len();
            self.code(attributes.end..node.span.end, &node.children, cx)?;
            let added = self.builder.program[cx.owner].children[first_new..].to_vec();
            for child in added {
                (self.builder.program[child].conditions).extend_from_slice(&attributes.conditions);
            }
            if !attributes.conditions.is_empty() {
                let (owner, source, span) = (cx.owner, cx.source, node.span.clone());
                let conditions = attributes.conditions;
                self.builder.program.gated.push(Gated {
                    owner,
                    source,
                    span,
                    conditions,
                });
            }
            return Ok(());
        }
        if may_have_attribute_macro(&mut self.builder, &attributes, cx) {
            self.defer(Task::Annotated(node.clone()), cx);
            return Ok(());
        }
        self.item(node, attributes, cx)
    }

    pub fn item(&mut self, node: &Node, attributes: Attributes, cx: &Context) -> Result<()> {
        match node.kind {
            NodeKind::Module => return self.module(node, attributes, cx),
            NodeKind::Invocation => return self.item_invocation(node, attributes, cx),
            NodeKind::Use => use_declaration(
                &mut self.builder,
                &self.textual,
                !self.pending.is_empty(),
                node,
                &attributes,
                cx,
            ),
            NodeKind::ExternCrate => extern_crate(&mut self.builder, node, &attributes, cx),
            NodeKind::MacroRules => {
                macro_rules(&mut self.builder, &mut self.textual, node, &attributes, cx)
            }
            _ => return self.plain_item(node, &attributes, cx),
        }
        Ok(())
    }

    fn plain_item(&mut self, node: &Node, attributes: &Attributes, cx: &Context) -> Result<()> {
        let kind = kind_of(&self.builder, node, cx);
        let item = declare(&mut self.builder, kind, node, attributes, cx);
        let inner = cx.owned_by(item).among(Shape::Statements, None);
        match &node.kind {
            NodeKind::Enum { variants } => declare_variants(&mut self.builder, variants, &inner),
            NodeKind::Unknown => self.builder.make_opaque(item),
            _ => {}
        }
        let name = self.builder.program[item].name;
        if cx.container.is_none() && !name.is_empty() {
            self.builder.bind(cx.scope, name, item);
        }
        self.item_text(node, attributes.end, &inner)?;
        note_linkage(&mut self.builder, item, node, attributes, cx);
        self.attribute_mentions(attributes, cx, item);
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
                let owner = self.builder.blank(ItemKind::DefaultBody, body.clone(), cx);
                let owner = self.builder.program.add_item(owner);
                return self.code(body, &node.children, &cx.owned_by(owner));
            }
            _ => (Shape::Statements, None),
        };
        let body = match shape {
            Shape::Statements => node.span.end..node.span.end,
            _ => tokens.inside(tokens.tree_start(node.span.end)),
        };
        self.code(head..node.name, &[], cx)?;
        let header_end = if shape == Shape::Statements {
            body.start
        } else {
            body.start - 1
        };
        self.code(node.name + 1..header_end, &node.children, cx)?;
        self.code(body, &node.children, &cx.among(shape, container))
    }

    /// Notes the attributes and derives of `item`, which stay unless they turn out to be ours.
    fn attribute_mentions(&mut self, attributes: &Attributes, cx: &Context, item: ItemId) {
        let tokens = self.builder.tokens(cx);
        for meta in custom_metas(&tokens, attributes) {
            let path = path_in(&mut self.builder, &meta.span, cx);
            self.builder.program[item]
                .mentions
                .push(Mention::Macro(path));
        }
        for meta in attributes.named(&tokens, "derive") {
            for name in tokens.split_commas(arguments(&tokens, &meta.span)) {
                let path = path_in(&mut self.builder, &tokens.peel(name.clone()), cx);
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
                    self.builder.program[item]
                        .mentions
                        .push(Mention::Macro(path));
                }
            }
        }
    }

    fn module(&mut self, node: &Node, attributes: Attributes, cx: &Context) -> Result<()> {
        let tokens = self.builder.tokens(cx);
        let choices = path_choices(&tokens, &attributes);
        let is_inline = tokens.before(node.span.end, 1) == "}";
        if !is_inline {
            self.builder.inline_enclosing(cx.source);
        }
        let is_alternative = choices.len() > 1 && !is_inline;
        if is_alternative {
            self.builder
                .patch(cx, node.span.clone(), Change::Remove, Need::Required);
        }
        let outer_macros = self.textual.newest;
        let mut exports_macros = attributes.has(&tokens, "macro_use");
        for (path, condition) in choices
            .into_iter()
            .take(if is_inline { 1 } else { usize::MAX })
        {
            let module = Module {
                scope: self.builder.program.next_scope(),
                file: None,
                is_alternative,
            };
            let item = declare(
                &mut self.builder,
                ItemKind::Module(module),
                node,
                &attributes,
                cx,
            );
            let scope = self.builder.add_module_scope(Some(cx.scope), item);
            let name = self.builder.program[item].name;
            let mut inner = Context {
                owner: item,
                scope,
                ..cx.among(Shape::Items, None)
            };
            visibility_site(&mut self.builder, attributes.end, &cx.owned_by(item));
            self.builder.bind(cx.scope, name, item);
            exports_macros |= if is_inline {
                inner.directory = cx.directory.of_inline(name, path.as_deref());
                self.module_body(
                    tokens.inside(tokens.tree_start(node.span.end)),
                    &node.children,
                    &inner,
                )?
            } else {
                self.builder.program[item].conditions.extend(condition);
                self.module_file(path.as_deref(), inner)?
            };
        }
        if !exports_macros {
            self.textual.newest = outer_macros;
        }
        Ok(())
    }

    /// `cx` is that of the module's inside, but still has the declaration's source and directory.
    fn module_file(&mut self, path: Option<&str>, mut cx: Context) -> Result<bool> {
        let item = cx.owner;
        let (name, origin) = (
            self.builder.program[item].name,
            self.builder.tokens(&cx)[self.builder.program[item].name_at].origin,
        );
        let found = cx.directory.of_module(name, path).and_then(|directory| {
            directory.check_nesting()?;
            Ok((self.builder.read(&directory.file)?, directory))
        });
        let (text, directory) = match found {
            Ok(found) => found,
            // rustc looks for the file only if the judge turns the module on.
            Err(_) if !self.builder.program.conditions(item).is_empty() => {
                (String::new(), cx.directory.clone())
            }
            Err(error) => return Err(self.builder.program.sources.error(origin, error)),
        };
        let source = if text.is_empty() {
            self.builder
                .program
                .sources
                .add_expansion(Vec::new(), origin)?
        } else {
            self.files.load(&mut self.builder, &directory.file, text)?
        };
        if let ItemKind::Module(module) = &mut self.builder.program[item].kind {
            module.file = Some(source);
        }
        (cx.source, cx.directory, cx.has_outline) = (source, directory, true);
        let nodes = self
            .files
            .outline(&self.builder.program.sources, source, Shape::Items)?;
        self.module_body(0..self.builder.tokens(&cx).len(), &nodes, &cx)
    }

    /// Returns whether the module's macros stay in scope after it.
    fn module_body(&mut self, body: Span, nodes: &[Node], cx: &Context) -> Result<bool> {
        let tokens = self.builder.tokens(cx);
        let attributes = read_attributes(&self.builder, body.start, true, cx);
        self.builder.program[cx.owner]
            .patches
            .extend(attributes.patches.iter().cloned());
        if attributes.is_disabled {
            self.builder.patch(cx, body, Change::Remove, Need::Tidy);
            return Ok(false);
        }
        self.builder.program[cx.owner]
            .conditions
            .extend(attributes.conditions.iter().cloned());
        if self.builder.program[cx.owner].parent.is_none() {
            note_crate_attributes(&mut self.builder, &attributes, cx);
        }
        self.code(attributes.end..body.end, nodes, cx)?;
        Ok(attributes.has(&tokens, "macro_use"))
    }

    fn item_invocation(&mut self, node: &Node, attributes: Attributes, cx: &Context) -> Result<()> {
        let tokens = self.builder.tokens(cx);
        let (global, words) = path_words(&tokens, node.name);
        let path = read_path(&mut self.builder, global, &words, None, cx);
        let invocation = Invocation {
            path: Some(path.clone()),
            is_item: true,
            ..Invocation::default()
        };
        let item = declare(
            &mut self.builder,
            ItemKind::Invocation(Box::new(invocation)),
            node,
            &attributes,
            cx,
        );
        let end = node.span.end - usize::from(tokens.before(node.span.end, 1) == ";");
        self.start_call(item, path, end, cx)
    }

    /// A call inside an item: a statement, expression, type or pattern.
    fn inner_invocation(&mut self, path: Path, span: Span, cx: &Context) -> Result<()> {
        let invocation = Invocation {
            path: Some(path.clone()),
            ..Invocation::default()
        };
        let item = Item {
            follows_parent: true,
            ..self
                .builder
                .blank(ItemKind::Invocation(Box::new(invocation)), span.clone(), cx)
        };
        let item = self.builder.program.add_item(item);
        self.start_call(item, path, span.end, &cx.among(Shape::Statements, None))
    }

    fn start_call(&mut self, item: ItemId, path: Path, end: usize, cx: &Context) -> Result<()> {
        let tokens = self.builder.tokens(cx);
        let call = Call {
            item,
            input: tokens.inside(tokens.tree_start(end)),
            origin: tokens[path.head].origin,
            path,
        };
        let cx = cx.owned_by(item);
        // Expanding at once keeps textual scope exact. Any other name may yet be hidden.
        let (macros, true) = self.textual.candidates(self.builder.program, &call) else {
            self.defer(Task::Call(call), &cx);
            return Ok(());
        };
        self.expand_call(
            &call,
            MacroMeaning {
                macros,
                ..MacroMeaning::default()
            },
            &cx,
        )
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
            return Err(self.builder.program.sources.error(origin, message));
        }
        if let Some(invocation) = self.builder.program[item].invocation_mut() {
            invocation.expansions = sources.to_vec();
        }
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
                let nodes = self
                    .files
                    .outline(&self.builder.program.sources, source, cx.shape)?;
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
