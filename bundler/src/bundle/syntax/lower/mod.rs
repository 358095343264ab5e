//! Lowers syn's tree to [`Node`]s.

mod key_tokens;

use super::node::{Node, NodeKind, Shape};
use super::parse::{Skeleton, SyntaxError};
use crate::bundle::sources::{Kind, Token, Tokens};
use key_tokens::{KeyTokens, Positions};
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
        positions: Positions { base, skeleton },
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
    positions: Positions<'a>,
    nodes: Vec<Node>,
    /// A `cfg` was visited since the innermost removable element began.
    saw_gate: bool,
}

impl Lowering<'_> {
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
        key_tokens: Option<KeyTokens>,
        visit: impl FnOnce(&mut Self),
    ) {
        let (children, _) = self.nested(visit);
        let (kind, span, name) = match key_tokens {
            Some((kind, keyword, last)) => {
                let keyword = self.positions.at(keyword);
                let name = keyword + self.distance_to_name(&kind, keyword);
                let end = self.positions.span_of(&last).end;
                (kind, self.item_start(keyword)..end, name)
            }
            None => {
                let span = self.positions.span_of(node);
                (NodeKind::Unknown, span.clone(), span.start)
            }
        };
        self.nodes.push(Node {
            kind,
            span,
            name,
            children,
        });
    }

    fn distance_to_name(&self, kind: &NodeKind, keyword: usize) -> usize {
        use NodeKind::*;
        match kind {
            Impl { .. } | ForeignBlock | Use | Invocation => 0,
            ExternCrate | MacroRules => 2,
            _ => 1 + usize::from(self.tokens.text(keyword + 1) == "mut"),
        }
    }

    /// Steps back from an item's keyword over its qualifiers, visibility and attributes.
    fn item_start(&self, mut start: usize) -> usize {
        let tokens = self.tokens;
        while start > self.positions.base {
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
        match saw_gate.then(|| self.positions.span_of(node)) {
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
}

macro_rules! visit_removable {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &'ast syn::$node) {
            self.removable(node, |it| visit::$method(it, node));
        }
    )*};
}

macro_rules! visit_items {
    ($($method:ident: $node:ident, $key_tokens:ident;)*) => {$(
        fn $method(&mut self, item: &'ast syn::$node) {
            self.item(item, self.positions.$key_tokens(item), |it| visit::$method(it, item));
        }
    )*};
}

impl<'ast> Visit<'ast> for Lowering<'_> {
    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        self.saw_gate |= attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr");
    }

    visit_items!(
        visit_item: Item, of_item;
        visit_impl_item: ImplItem, of_impl_item;
        visit_trait_item: TraitItem, of_trait_item;
        visit_foreign_item: ForeignItem, of_foreign_item;
    );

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
