//! Crate roots and modules.

use super::attributes::Attributes;
use super::collector::Collector;
use super::context::Context;
use super::directory::Directory;
use crate::bundle::program::*;
use crate::bundle::sources::{SourceId, Token, Tokens, intern};
use crate::bundle::syntax::cfg::conjunction;
use crate::bundle::syntax::{Node, Shape, literal};
use anyhow::Result;
use std::rc::Rc;

impl Collector<'_, '_> {
    pub(super) fn crate_root(&mut self) -> Result<Context> {
        let path = self.view().graph[self.krate].root_file.clone();
        let text = self.read(&path)?;
        let source = self.load(&path, text)?;
        let cx = self.add_root(source, Directory::of_file(path, None, None));
        let nodes = self.outline(source, Shape::Items)?;
        self.module_body(0..self.tokens(&cx).len(), &nodes, &cx)?;
        Ok(cx)
    }

    pub(super) fn add_root(&mut self, source: SourceId, directory: Rc<Directory>) -> Context {
        let (owner, scope) = (
            ItemId(self.view().items.len() as u32),
            self.view().next_scope(),
        );
        let cx = Context {
            source,
            owner,
            scope,
            shape: Shape::Items,
            container: None,
            directory,
            depth: 0,
            has_outline: true,
            is_foreign_input: false,
        };
        let module = Module {
            scope,
            file: Some(source),
            is_alternative: false,
        };
        let name = intern(&self.view().graph[self.krate].name);
        let root = Item {
            name,
            parent: None,
            ..self.blank(ItemKind::Module(module), 0..0, &cx)
        };
        self.program().add_item(root);
        self.add_module_scope(None, owner);
        self.unit().root = Some(owner);
        cx
    }

    fn add_module_scope(&mut self, parent: Option<ScopeId>, owner: ItemId) -> ScopeId {
        let (module, krate) = (self.view().next_scope(), self.krate);
        self.program().add_scope(Scope {
            parent,
            module,
            owner,
            krate,
            binds_names: false,
            globs: None,
        })
    }

    pub(super) fn module(
        &mut self,
        node: &Node,
        attributes: Attributes,
        cx: &Context,
    ) -> Result<()> {
        let tokens = self.tokens(cx);
        let choices = path_choices(&tokens, &attributes);
        let is_inline = tokens.before(node.span.end, 1) == "}";
        if !is_inline {
            self.inline_enclosing(cx.source);
        }
        let is_alternative = choices.len() > 1 && !is_inline;
        if is_alternative {
            self.patch(cx, node.span.clone(), Change::Remove, Need::Required);
        }
        let outer_macros = self.textual;
        let mut exports_macros = attributes.has(&tokens, "macro_use");
        for (path, condition) in choices
            .into_iter()
            .take(if is_inline { 1 } else { usize::MAX })
        {
            let module = Module {
                scope: self.view().next_scope(),
                file: None,
                is_alternative,
            };
            let item = self.declare(ItemKind::Module(module), node, &attributes, cx);
            let scope = self.add_module_scope(Some(cx.scope), item);
            let name = self.view()[item].name;
            let mut inner = Context {
                owner: item,
                scope,
                shape: Shape::Items,
                container: None,
                ..cx.clone()
            };
            self.visibility_site(
                attributes.end,
                &Context {
                    owner: item,
                    ..cx.clone()
                },
            )?;
            self.bind(cx.scope, name, item);
            exports_macros |= if is_inline {
                inner.directory = cx.directory.of_inline(name, path.as_deref());
                self.module_body(
                    tokens.inside(tokens.tree_start(node.span.end)),
                    &node.children,
                    &inner,
                )?
            } else {
                self.program()[item].conditions.extend(condition);
                self.module_file(path.as_deref(), inner)?
            };
        }
        if !exports_macros {
            self.textual = outer_macros;
        }
        Ok(())
    }

    /// `cx` is that of the module's inside, but still has the declaration's source and directory.
    fn module_file(&mut self, path: Option<&str>, mut cx: Context) -> Result<bool> {
        let item = cx.owner;
        let (name, origin) = (
            self.view()[item].name,
            self.tokens(&cx)[self.view()[item].name_at].origin,
        );
        let found = cx.directory.of_module(name, path).and_then(|directory| {
            directory.check_nesting()?;
            Ok((self.read(&directory.file)?, directory))
        });
        let (text, directory) = match found {
            Ok(found) => found,
            // rustc looks for the file only if the judge turns the module on.
            Err(_) if !self.view().conditions(item).is_empty() => {
                (String::new(), cx.directory.clone())
            }
            Err(error) => return Err(self.view().sources.error(origin, error)),
        };
        let source = if text.is_empty() {
            self.program().sources.add_expansion(Vec::new(), origin)?
        } else {
            self.load(&directory.file, text)?
        };
        if let ItemKind::Module(module) = &mut self.program()[item].kind {
            module.file = Some(source);
        }
        (cx.source, cx.directory, cx.has_outline) = (source, directory, true);
        let nodes = self.outline(source, Shape::Items)?;
        self.module_body(0..self.tokens(&cx).len(), &nodes, &cx)
    }

    /// Returns whether the module's macros stay in scope after it.
    fn module_body(
        &mut self,
        body: std::ops::Range<usize>,
        nodes: &[Node],
        cx: &Context,
    ) -> Result<bool> {
        let tokens = self.tokens(cx);
        let attributes = self.attributes(body.start, true, cx);
        self.program()[cx.owner]
            .patches
            .extend(attributes.patches.iter().cloned());
        if attributes.is_disabled {
            self.patch(cx, body, Change::Remove, Need::Tidy);
            return Ok(false);
        }
        self.program()[cx.owner]
            .conditions
            .extend(attributes.conditions.iter().cloned());
        if self.view()[cx.owner].parent.is_none() {
            self.note_crate_attributes(&attributes, cx);
        }
        self.code(attributes.end..body.end, nodes, cx)?;
        Ok(attributes.has(&tokens, "macro_use"))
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
