//! Syntax trees of files and of macros' arguments, for the checks that tokens cannot make.

use super::tokens;
use proc_macro2::TokenStream;
use std::ops::Range;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Block, Expr, Token};

/// Visits a module, or the expression of an included file. Returns whether it could be parsed.
pub fn visit_text(text: &str, visitor: &mut impl for<'a> Visit<'a>) -> bool {
    let Some(stream) = tokens::stream(text) else {
        return false;
    };
    match syn::parse2(stream.clone()) {
        Ok(file) => visitor.visit_file(&file),
        Err(_) => return visit_arguments(stream, visitor),
    }
    true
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
