//! Lowers syn's tree to [`Node`]s.

use super::bindings::bindings;
use super::outline::{Node, NodeKind, Shape};
use super::parse::{Skeleton, SyntaxError};
use crate::pipeline::sources::{Kind, Span, Token, Tokens};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// `skeleton` spells the part of `tokens` that starts at `base`.
pub fn lower(
    tokens: &[Token],
    base: usize,
    skeleton: &Skeleton,
    shape: Shape,
) -> Result<Vec<Node>, SyntaxError> {
    let mut lowering = Lowering {
        tokens,
        base,
        skeleton,
        nodes: Vec::new(),
        saw_gate: false,
    };
    let it = &mut lowering;
    skeleton.parse(|input| {
        syn::Attribute::parse_inner(input)?;
        match shape {
            Shape::Items => each(input, |item| it.visit_item(item)),
            Shape::ImplMembers => each(input, |item| it.visit_impl_item(item)),
            Shape::TraitMembers => each(input, |item| it.visit_trait_item(item)),
            Shape::ForeignItems => each(input, |item| it.visit_foreign_item(item)),
            Shape::Statements => {
                syn::Block::parse_within(input)?
                    .iter()
                    .for_each(|stmt| it.visit_stmt(stmt));
                Ok(())
            }
        }
    })?;
    Ok(lowering.nodes)
}

fn each<T: Parse>(input: ParseStream, mut visit: impl FnMut(&T)) -> syn::Result<()> {
    while !input.is_empty() {
        visit(&input.parse()?);
    }
    Ok(())
}

struct Lowering<'a> {
    tokens: &'a [Token],
    base: usize,
    skeleton: &'a Skeleton,
    nodes: Vec<Node>,
    /// A `cfg` was visited since the innermost removable element began.
    saw_gate: bool,
}

/// A node's kind, and its keyword, name and last token.
type Landmarks = (
    NodeKind,
    proc_macro2::Span,
    proc_macro2::Span,
    proc_macro2::Span,
);

impl Lowering<'_> {
    fn at(&self, span: proc_macro2::Span) -> usize {
        self.base + self.skeleton.start(span)
    }

    /// This prints the node, so it is only for small or rare ones.
    fn span_of(&self, node: &impl Spanned) -> Span {
        let span = self.skeleton.span(node.span());
        self.base + span.start..self.base + span.end
    }

    /// The nodes that `visit` finds, and whether it passed a `cfg` outside them.
    fn nested(&mut self, visit: impl FnOnce(&mut Self)) -> (Vec<Node>, bool) {
        let outer = (
            std::mem::take(&mut self.nodes),
            std::mem::take(&mut self.saw_gate),
        );
        visit(self);
        let mut inner = std::mem::replace(&mut self.nodes, outer.0);
        inner.sort_by_key(|node| node.span.start);
        (inner, std::mem::replace(&mut self.saw_gate, outer.1))
    }

    fn item(
        &mut self,
        node: &impl Spanned,
        landmarks: Option<Landmarks>,
        visit: impl FnOnce(&mut Self),
    ) {
        let (children, _) = self.nested(visit);
        let (kind, span, name) = match landmarks {
            Some((kind, keyword, name, last)) => {
                let end = self.base + self.skeleton.span(last).end;
                (kind, self.item_start(self.at(keyword))..end, self.at(name))
            }
            None => (
                NodeKind::Unknown,
                self.span_of(node),
                self.span_of(node).start,
            ),
        };
        self.nodes.push(Node {
            kind,
            span,
            name,
            children,
        });
    }

    /// Steps back from an item's keyword over its qualifiers, visibility and attributes.
    fn item_start(&self, mut start: usize) -> usize {
        let tokens = self.tokens;
        while start > self.base {
            let previous = tokens.tree_start(start);
            start = match (tokens.before(previous, 1), tokens.text(previous)) {
                ("pub", "(") | ("#", "[") => previous - 1,
                (
                    _,
                    "pub" | "const" | "async" | "unsafe" | "safe" | "extern" | "default" | "auto",
                ) => previous,
                ("extern", _) if tokens[previous].kind == Kind::Literal => previous,
                _ => break,
            };
        }
        start
    }

    fn removable(&mut self, node: &impl Spanned, visit: impl FnOnce(&mut Self)) {
        let (children, saw_gate) = self.nested(visit);
        match saw_gate.then(|| self.span_of(node)) {
            Some(mut span) if self.tokens.text(span.start) == "#" => {
                span.end += usize::from(self.tokens.text(span.end) == ",");
                let (kind, name) = (NodeKind::Gated, span.start);
                self.nodes.push(Node {
                    kind,
                    span,
                    name,
                    children,
                });
            }
            _ => self.nodes.extend(children),
        }
    }

    fn elements<'ast>(&mut self, elements: impl IntoIterator<Item = &'ast syn::Expr>) {
        for element in elements {
            self.removable(element, |it| it.visit_expr(element));
        }
    }

    fn parameters(&self, generics: &syn::Generics) -> Vec<usize> {
        let types = generics.type_params().map(|it| &it.ident);
        let constants = generics.const_params().map(|it| &it.ident);
        types
            .chain(constants)
            .map(|ident| self.at(ident.span()))
            .collect()
    }

    fn alias(&self, generics: &syn::Generics, target: Option<&syn::Type>) -> NodeKind {
        let target = target.map_or(0..0, |target| self.span_of(target));
        NodeKind::Alias {
            parameters: self.parameters(generics),
            target,
        }
    }

    fn function(
        &self,
        signature: &syn::Signature,
        body: Option<&syn::Block>,
        semicolon: Option<syn::Token![;]>,
    ) -> Option<Landmarks> {
        let last = body
            .map(|it| it.brace_token.span.close())
            .or(semicolon.map(|it| it.span))?;
        let kind = NodeKind::Function {
            has_receiver: signature.receiver().is_some(),
            bindings: body.map_or_else(Vec::new, |body| {
                bindings(signature, body, self.skeleton, self.base)
            }),
        };
        Some((kind, signature.fn_token.span, signature.ident.span(), last))
    }

    fn item_landmarks(&self, item: &syn::Item) -> Option<Landmarks> {
        use syn::Item;
        Some(match item {
            Item::Const(it) => (
                NodeKind::Value,
                it.const_token.span,
                it.ident.span(),
                it.semi_token.span,
            ),
            Item::Static(it) => (
                NodeKind::Value,
                it.static_token.span,
                it.ident.span(),
                it.semi_token.span,
            ),
            Item::Fn(it) => self.function(&it.sig, Some(&it.block), None)?,
            Item::Enum(it) => {
                let variants = it
                    .variants
                    .iter()
                    .map(|it| self.at(it.ident.span()))
                    .collect();
                (
                    NodeKind::Enum { variants },
                    it.enum_token.span,
                    it.ident.span(),
                    it.brace_token.span.close(),
                )
            }
            Item::Struct(it) => {
                let last = match &it.fields {
                    syn::Fields::Named(fields) => fields.brace_token.span.close(),
                    _ => it.semi_token?.span,
                };
                let is_also_value = it.semi_token.is_some();
                (
                    NodeKind::Struct { is_also_value },
                    it.struct_token.span,
                    it.ident.span(),
                    last,
                )
            }
            Item::Union(it) => {
                let last = it.fields.brace_token.span.close();
                (
                    NodeKind::Struct {
                        is_also_value: false,
                    },
                    it.union_token.span,
                    it.ident.span(),
                    last,
                )
            }
            Item::Type(it) => {
                let kind = self.alias(&it.generics, Some(&it.ty));
                (
                    kind,
                    it.type_token.span,
                    it.ident.span(),
                    it.semi_token.span,
                )
            }
            Item::Trait(it) => (
                NodeKind::Trait {
                    parameters: self.parameters(&it.generics),
                },
                it.trait_token.span,
                it.ident.span(),
                it.brace_token.span.close(),
            ),
            Item::Impl(it) => {
                let kind = NodeKind::Impl {
                    parameters: self.parameters(&it.generics),
                    of_trait: it.trait_.as_ref().map(|(path, _)| self.span_of(path)),
                    self_type: self.span_of(&it.self_ty),
                };
                unnamed(kind, it.impl_token.span, it.brace_token.span.close())
            }
            Item::Mod(it) => {
                let last = match &it.content {
                    Some((brace, _)) => brace.span.close(),
                    None => it.semi?.span,
                };
                (NodeKind::Module, it.mod_token.span, it.ident.span(), last)
            }
            Item::ForeignMod(it) => unnamed(
                NodeKind::ForeignBlock,
                it.abi.extern_token.span,
                it.brace_token.span.close(),
            ),
            Item::Use(it) => unnamed(NodeKind::Use, it.use_token.span, it.semi_token.span),
            Item::ExternCrate(it) => (
                NodeKind::ExternCrate,
                it.extern_token.span,
                it.ident.span(),
                it.semi_token.span,
            ),
            Item::Macro(it) => {
                let (kind, first, name, last) = invocation(&it.mac, it.semi_token);
                match &it.ident {
                    Some(ident) => (NodeKind::MacroRules, first, ident.span(), last),
                    None => (kind, first, name, last),
                }
            }
            _ => return None,
        })
    }
}

fn unnamed(kind: NodeKind, keyword: proc_macro2::Span, last: proc_macro2::Span) -> Landmarks {
    (kind, keyword, keyword, last)
}

fn invocation(call: &syn::Macro, semicolon: Option<syn::Token![;]>) -> Landmarks {
    let last = semicolon.map_or(call.delimiter.span().close(), |it| it.span);
    unnamed(NodeKind::Invocation, call.path.span(), last)
}

macro_rules! visit_removable {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &'ast syn::$node) {
            self.removable(node, |it| visit::$method(it, node));
        }
    )*};
}

impl<'ast> Visit<'ast> for Lowering<'_> {
    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        self.saw_gate |= attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr");
    }

    fn visit_item(&mut self, item: &'ast syn::Item) {
        self.item(item, self.item_landmarks(item), |it| {
            visit::visit_item(it, item)
        });
    }

    fn visit_impl_item(&mut self, item: &'ast syn::ImplItem) {
        use syn::ImplItem;
        let landmarks = match item {
            ImplItem::Const(it) => Some((
                NodeKind::Value,
                it.const_token.span,
                it.ident.span(),
                it.semi_token.span,
            )),
            ImplItem::Fn(it) => self.function(&it.sig, Some(&it.block), None),
            ImplItem::Type(it) => Some((
                self.alias(&it.generics, None),
                it.type_token.span,
                it.ident.span(),
                it.semi_token.span,
            )),
            ImplItem::Macro(it) => Some(invocation(&it.mac, it.semi_token)),
            _ => None,
        };
        self.item(item, landmarks, |it| visit::visit_impl_item(it, item));
    }

    fn visit_trait_item(&mut self, item: &'ast syn::TraitItem) {
        use syn::TraitItem;
        let landmarks = match item {
            TraitItem::Const(it) => Some((
                NodeKind::Value,
                it.const_token.span,
                it.ident.span(),
                it.semi_token.span,
            )),
            TraitItem::Fn(it) => self.function(&it.sig, it.default.as_ref(), it.semi_token),
            TraitItem::Type(it) => Some((
                self.alias(&it.generics, None),
                it.type_token.span,
                it.ident.span(),
                it.semi_token.span,
            )),
            TraitItem::Macro(it) => Some(invocation(&it.mac, it.semi_token)),
            _ => None,
        };
        self.item(item, landmarks, |it| visit::visit_trait_item(it, item));
    }

    fn visit_foreign_item(&mut self, item: &'ast syn::ForeignItem) {
        use syn::ForeignItem;
        let landmarks = match item {
            ForeignItem::Fn(it) => self.function(&it.sig, None, Some(it.semi_token)),
            ForeignItem::Static(it) => Some((
                NodeKind::Value,
                it.static_token.span,
                it.ident.span(),
                it.semi_token.span,
            )),
            ForeignItem::Macro(it) => Some(invocation(&it.mac, it.semi_token)),
            _ => None,
        };
        self.item(item, landmarks, |it| visit::visit_foreign_item(it, item));
    }

    visit_removable!(
        visit_arm: Arm,
        visit_field: Field,
        visit_field_pat: FieldPat,
        visit_field_value: FieldValue,
        visit_fn_arg: FnArg,
        visit_generic_param: GenericParam,
        visit_stmt: Stmt,
        visit_variant: Variant
    );

    fn visit_expr(&mut self, expr: &'ast syn::Expr) {
        use syn::Expr;
        let (attributes, callee, elements) = match expr {
            Expr::Array(it) => (&it.attrs, None, &it.elems),
            Expr::Tuple(it) => (&it.attrs, None, &it.elems),
            Expr::Call(it) => (&it.attrs, Some(&it.func), &it.args),
            Expr::MethodCall(it) => (&it.attrs, Some(&it.receiver), &it.args),
            _ => return visit::visit_expr(self, expr),
        };
        attributes.iter().for_each(|it| self.visit_attribute(it));
        callee.into_iter().for_each(|it| self.visit_expr(it));
        self.elements(elements);
    }
}
