//! Cuts a Rust file into its items, so that they can be merged one by one.

use quote::ToTokens;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{AttrStyle, Attribute, ImplItem, Item, TraitItem};

const HEAD: &str = "(head)";
const TAIL: &str = "(tail)";

/// An item with the comments above it. The parts of a text add up to that text.
pub struct Part<'a> {
    /// The same for two versions of one item. Several items may share it.
    pub key: String,
    pub text: &'a str,
    /// For a file, an `impl`, a trait or an inline module: its head, its items and its tail.
    pub parts: Vec<Part<'a>>,
}

impl<'a> Part<'a> {
    /// `None` if it does not parse.
    pub fn of_file(text: &'a str) -> Option<Self> {
        let file: syn::File = syn::parse_str(text).ok()?;
        let outline = Outline {
            members: file.items.iter().map(item).collect(),
            head_end: end_of_inner(&file.attrs),
            ..Outline::leaf(String::new(), &file)
        };
        Some(outline.cut(text, 0..text.len()))
    }

    pub fn is_edge(&self) -> bool {
        self.key == HEAD || self.key == TAIL
    }

    /// The name of a module or a type.
    pub fn type_name(&self) -> Option<&str> {
        self.key.strip_prefix("type ")
    }

    pub fn items(&self) -> impl Iterator<Item = &Self> {
        self.parts.iter().filter(|part| !part.is_edge())
    }
}

struct Outline {
    key: String,
    end: usize,
    /// Where the members may start, if the item can have any.
    head_end: Option<usize>,
    members: Vec<Outline>,
}

impl Outline {
    fn leaf(key: String, node: &impl Spanned) -> Self {
        Self {
            key,
            end: node.span().byte_range().end,
            head_end: None,
            members: Vec::new(),
        }
    }

    fn cut(self, file: &str, range: Range<usize>) -> Part<'_> {
        let mut parts = Vec::new();
        if self.head_end.is_some() || !self.members.is_empty() {
            let edge = |key: &str, text| Part {
                key: key.to_owned(),
                text,
                parts: Vec::new(),
            };
            let end_of = |end| line_end(&file[..range.end], end);
            let mut start = self.head_end.map_or(range.start, end_of);
            parts.push(edge(HEAD, &file[range.start..start]));
            for member in self.members {
                let end = end_of(member.end);
                parts.push(member.cut(file, start..end));
                start = end;
            }
            parts.push(edge(TAIL, &file[start..range.end]));
        }
        Part {
            key: self.key,
            text: &file[range],
            parts,
        }
    }
}

/// The rest of the line belongs to an item if it is at most a comment.
fn line_end(file: &str, end: usize) -> usize {
    let rest = file[end..].split_inclusive('\n').next().unwrap_or_default();
    let is_idle = rest.trim().is_empty() || rest.trim_start().starts_with("//");
    if is_idle { end + rest.len() } else { end }
}

fn end_of_inner(attributes: &[Attribute]) -> Option<usize> {
    let is_inner = |it: &&Attribute| matches!(it.style, AttrStyle::Inner(_));
    let last = attributes.iter().rfind(is_inner)?;
    Some(last.span().byte_range().end)
}

fn item(item: &Item) -> Outline {
    let named = |kind: &str, name: &dyn ToTokens| {
        Outline::leaf(format!("{kind} {}", name.to_token_stream()), item)
    };
    let block = |outline, attributes: &[Attribute], brace: &syn::token::Brace, members| Outline {
        head_end: end_of_inner(attributes).or(Some(brace.span.open().byte_range().end)),
        members,
        ..outline
    };
    match item {
        Item::Const(it) => named("value", &it.ident),
        Item::Static(it) => named("value", &it.ident),
        Item::Fn(it) => named("value", &it.sig.ident),
        Item::Enum(it) => named("type", &it.ident),
        Item::Struct(it) => named("type", &it.ident),
        Item::Type(it) => named("type", &it.ident),
        Item::Union(it) => named("type", &it.ident),
        Item::Use(it) => named("use", &it.tree),
        Item::Macro(it) if it.ident.is_some() => named("macro", &it.ident),
        Item::Macro(it) => named("call", &it.mac.path),
        Item::Mod(it) => match &it.content {
            Some((brace, items)) => {
                let members = items.iter().map(self::item).collect();
                block(named("type", &it.ident), &it.attrs, brace, members)
            }
            None => named("type", &it.ident),
        },
        Item::Trait(it) => {
            let members = it.items.iter().map(trait_item).collect();
            block(
                named("type", &it.ident),
                &it.attrs,
                &it.brace_token,
                members,
            )
        }
        Item::Impl(it) => {
            let of = it.trait_.as_ref().map(|(path, _)| path.to_token_stream());
            let outline = named(&format!("impl {}", of.unwrap_or_default()), &it.self_ty);
            let members = it.items.iter().map(impl_item).collect();
            block(outline, &it.attrs, &it.brace_token, members)
        }
        other => named("other", other),
    }
}

fn impl_item(item: &ImplItem) -> Outline {
    let key = match item {
        ImplItem::Const(it) => it.ident.to_string(),
        ImplItem::Fn(it) => it.sig.ident.to_string(),
        ImplItem::Type(it) => it.ident.to_string(),
        other => other.to_token_stream().to_string(),
    };
    Outline::leaf(key, item)
}

fn trait_item(item: &TraitItem) -> Outline {
    let key = match item {
        TraitItem::Const(it) => it.ident.to_string(),
        TraitItem::Fn(it) => it.sig.ident.to_string(),
        TraitItem::Type(it) => it.ident.to_string(),
        other => other.to_token_stream().to_string(),
    };
    Outline::leaf(key, item)
}
