//! Syntax trees of files and of macros' arguments, for the checks that tokens cannot make.

use super::tokens;
use crate::pipeline::sources::Sources;
use crate::toolchain::crate_graph::CrateId;
use proc_macro2::TokenStream;
use std::ops::Range;
use std::path::PathBuf;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Block, Expr, Token};

/// A module, or the expression of an included file. Its spans are offsets into the text.
pub enum Parsed {
    File(syn::File),
    Other(TokenStream),
}

impl Parsed {
    /// `None` for text that the next stage will refuse, such as what would overflow syn's stack.
    pub fn new(text: &str) -> Option<Self> {
        Sources::default()
            .add_file(PathBuf::new(), CrateId(0), text)
            .ok()?;
        let start = tokens::start_of_code(text);
        let stream: TokenStream = (" ".repeat(start) + &text[start..]).parse().ok()?;
        Some(syn::parse2(stream.clone()).map_or(Self::Other(stream), Self::File))
    }

    /// Returns whether syn could read it.
    pub fn visit(&self, visitor: &mut impl for<'a> Visit<'a>) -> bool {
        match self {
            Self::File(file) => visitor.visit_file(file),
            Self::Other(stream) => return visit_arguments(stream.clone(), visitor),
        }
        true
    }
}

/// Visits tokens that read as expressions or statements. Returns whether they do.
pub fn visit_arguments(stream: TokenStream, visitor: &mut impl for<'a> Visit<'a>) -> bool {
    if let Ok(list) = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(stream.clone()) {
        list.iter()
            .for_each(|expression| visitor.visit_expr(expression));
    } else if let Ok(statements) = Block::parse_within.parse2(stream) {
        statements
            .iter()
            .for_each(|statement| visitor.visit_stmt(statement));
    } else {
        return false;
    }
    true
}

pub fn range_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

pub fn last_name(path: &syn::Path) -> String {
    path.segments
        .last()
        .map(|it| it.ident.to_string())
        .unwrap_or_default()
}
