//! What each kind of item is, and which of its tokens say where it stands.

use crate::bundle::sources::Span;
use crate::bundle::syntax::bindings::bindings;
use crate::bundle::syntax::node::NodeKind::{self, *};
use crate::bundle::syntax::parse::Skeleton;
use proc_macro2::Span as SynSpan;
use syn::spanned::Spanned;

/// A node's kind, its keyword and its last token.
pub type KeyTokens = (NodeKind, SynSpan, SynSpan);

/// Leads from syn's spans to positions in a token list, of which `skeleton` spells all from `base` on.
pub struct Positions<'a> {
    pub base: usize,
    pub skeleton: &'a Skeleton,
}

impl Positions<'_> {
    pub fn at(&self, span: SynSpan) -> usize {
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
        let parameters = self.parameters(generics);
        let target = target.map_or(0..0, |target| self.span_of(target));
        Alias { parameters, target }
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
        let kind = Function {
            has_receiver: signature.receiver().is_some(),
            bindings: body.map_or_else(Vec::new, |body| {
                bindings(signature, body, self.skeleton, self.base)
            }),
        };
        Some((kind, signature.fn_token.span, last))
    }

    pub fn of_item(&self, item: &syn::Item) -> Option<KeyTokens> {
        use syn::Item;
        let close = |brace: &syn::token::Brace| brace.span.close();
        Some(match item {
            Item::Const(it) => (Value, it.const_token.span, it.semi_token.span),
            Item::Static(it) => (Value, it.static_token.span, it.semi_token.span),
            Item::Fn(it) => self.function(&it.sig, Some(&it.block), None)?,
            Item::Enum(it) => {
                let names = it.variants.iter().map(|it| it.ident.span());
                let variants = names.map(|it| self.at(it)).collect();
                (
                    Enum { variants },
                    it.enum_token.span,
                    close(&it.brace_token),
                )
            }
            Item::Struct(it) => {
                let is_also_value = it.semi_token.is_some();
                let last = match &it.fields {
                    syn::Fields::Named(fields) => close(&fields.brace_token),
                    _ => it.semi_token?.span,
                };
                (Struct { is_also_value }, it.struct_token.span, last)
            }
            Item::Union(it) => {
                let (is_also_value, last) = (false, close(&it.fields.brace_token));
                (Struct { is_also_value }, it.union_token.span, last)
            }
            Item::Type(it) => {
                let kind = self.alias(&it.generics, Some(&it.ty));
                (kind, it.type_token.span, it.semi_token.span)
            }
            Item::Trait(it) => {
                let (parameters, last) = (self.parameters(&it.generics), close(&it.brace_token));
                (Trait { parameters }, it.trait_token.span, last)
            }
            Item::Impl(it) => {
                let kind = Impl {
                    parameters: self.parameters(&it.generics),
                    of_trait: it.trait_.as_ref().map(|(path, _)| self.span_of(path)),
                    self_type: self.span_of(&it.self_ty),
                };
                (kind, it.impl_token.span, close(&it.brace_token))
            }
            Item::Mod(it) => match &it.content {
                Some((brace, _)) => (Module, it.mod_token.span, close(brace)),
                None => (Module, it.mod_token.span, it.semi?.span),
            },
            Item::ForeignMod(it) => {
                let keyword = it.abi.extern_token.span;
                (ForeignBlock, keyword, close(&it.brace_token))
            }
            Item::Use(it) => (Use, it.use_token.span, it.semi_token.span),
            Item::ExternCrate(it) => (ExternCrate, it.extern_token.span, it.semi_token.span),
            Item::Macro(it) if it.ident.is_some() => of_macro(MacroRules, &it.mac, it.semi_token),
            Item::Macro(it) => of_macro(Invocation, &it.mac, it.semi_token),
            _ => return None,
        })
    }

    pub fn of_impl_item(&self, item: &syn::ImplItem) -> Option<KeyTokens> {
        use syn::ImplItem;
        Some(match item {
            ImplItem::Const(it) => (Value, it.const_token.span, it.semi_token.span),
            ImplItem::Fn(it) => self.function(&it.sig, Some(&it.block), None)?,
            ImplItem::Type(it) => {
                let kind = self.alias(&it.generics, None);
                (kind, it.type_token.span, it.semi_token.span)
            }
            ImplItem::Macro(it) => of_macro(Invocation, &it.mac, it.semi_token),
            _ => return None,
        })
    }

    pub fn of_trait_item(&self, item: &syn::TraitItem) -> Option<KeyTokens> {
        use syn::TraitItem;
        Some(match item {
            TraitItem::Const(it) => (Value, it.const_token.span, it.semi_token.span),
            TraitItem::Fn(it) => self.function(&it.sig, it.default.as_ref(), it.semi_token)?,
            TraitItem::Type(it) => {
                let kind = self.alias(&it.generics, None);
                (kind, it.type_token.span, it.semi_token.span)
            }
            TraitItem::Macro(it) => of_macro(Invocation, &it.mac, it.semi_token),
            _ => return None,
        })
    }

    pub fn of_foreign_item(&self, item: &syn::ForeignItem) -> Option<KeyTokens> {
        use syn::ForeignItem;
        Some(match item {
            ForeignItem::Fn(it) => self.function(&it.sig, None, Some(it.semi_token))?,
            ForeignItem::Static(it) => (Value, it.static_token.span, it.semi_token.span),
            ForeignItem::Macro(it) => of_macro(Invocation, &it.mac, it.semi_token),
            _ => return None,
        })
    }
}

fn of_macro(kind: NodeKind, call: &syn::Macro, semicolon: Option<syn::Token![;]>) -> KeyTokens {
    let last = semicolon.map_or(call.delimiter.span().close(), |it| it.span);
    (kind, call.path.span(), last)
}
