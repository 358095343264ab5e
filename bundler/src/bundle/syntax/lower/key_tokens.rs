//! What each kind of item is, and which of its tokens say where it stands.

use crate::bundle::sources::Span;
use crate::bundle::syntax::bindings::bindings;
use crate::bundle::syntax::node::NodeKind;
use crate::bundle::syntax::parse::Skeleton;
use syn::spanned::Spanned;

/// A node's kind, and its keyword, name and last token.
pub type KeyTokens = (
    NodeKind,
    proc_macro2::Span,
    proc_macro2::Span,
    proc_macro2::Span,
);

/// Leads from syn's spans to positions in a token list, of which `skeleton` spells all from `base` on.
pub struct Positions<'a> {
    pub base: usize,
    pub skeleton: &'a Skeleton,
}

impl Positions<'_> {
    pub fn at(&self, span: proc_macro2::Span) -> usize {
        self.base + self.skeleton.start(span)
    }

    /// This prints the node, so it is only for small or rare ones.
    pub fn span_of(&self, node: &impl Spanned) -> Span {
        let span = self.skeleton.span(node.span());
        self.base + span.start..self.base + span.end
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
    ) -> Option<KeyTokens> {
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

    pub(super) fn item_key_tokens(&self, item: &syn::Item) -> Option<KeyTokens> {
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

    pub(super) fn impl_item_key_tokens(&self, item: &syn::ImplItem) -> Option<KeyTokens> {
        use syn::ImplItem;
        match item {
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
        }
    }

    pub(super) fn trait_item_key_tokens(&self, item: &syn::TraitItem) -> Option<KeyTokens> {
        use syn::TraitItem;
        match item {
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
        }
    }

    pub(super) fn foreign_item_key_tokens(&self, item: &syn::ForeignItem) -> Option<KeyTokens> {
        use syn::ForeignItem;
        match item {
            ForeignItem::Fn(it) => self.function(&it.sig, None, Some(it.semi_token)),
            ForeignItem::Static(it) => Some((
                NodeKind::Value,
                it.static_token.span,
                it.ident.span(),
                it.semi_token.span,
            )),
            ForeignItem::Macro(it) => Some(invocation(&it.mac, it.semi_token)),
            _ => None,
        }
    }
}

fn unnamed(kind: NodeKind, keyword: proc_macro2::Span, last: proc_macro2::Span) -> KeyTokens {
    (kind, keyword, keyword, last)
}

fn invocation(call: &syn::Macro, semicolon: Option<syn::Token![;]>) -> KeyTokens {
    let last = semicolon.map_or(call.delimiter.span().close(), |it| it.span);
    unnamed(NodeKind::Invocation, call.path.span(), last)
}
