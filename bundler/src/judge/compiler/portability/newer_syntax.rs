//! The syntax that Rust has gained since 1.75, by version.

use crate::bundle::on_large_stack;
use crate::judge::compiler::diagnostics::{Findings, Region};
use crate::toolchain::crate_graph::Edition;
use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, BinOp, Expr, Pat, Token, Type};

/// What `text` has that Rust 1.`minor` lacks.
pub fn find(text: &str, edition: Edition, minor: u64) -> Result<Findings> {
    on_large_stack(|| {
        let mut finder = Finder {
            minor,
            found: Vec::new(),
        };
        // rustc explains a text that does not parse.
        if let Ok(file) = syn::parse_file(text) {
            if let Some(item) = file.items.first().filter(|_| edition >= Edition::E2024) {
                finder.needs(85, "edition 2024", item);
            }
            finder.visit_file(&file);
        }
        Ok(finder.found)
    })
}

struct Finder {
    minor: u64,
    found: Findings,
}

impl Finder {
    fn needs(&mut self, minor: u64, what: &str, place: &impl Spanned) {
        if self.minor < minor {
            let [start, end] =
                [place.span().start(), place.span().end()].map(|it| (it.line, it.column + 1));
            self.found.push((
                Region { start, end },
                format!("{what} came in Rust 1.{minor}"),
            ));
        }
    }

    /// Visits the parts of a macro's input or rules that read as code.
    fn visit_tokens(&mut self, tokens: TokenStream) {
        let tokens = without_dollars(tokens);
        let expressions = |input: ParseStream| {
            let mut all: Vec<Expr> = Vec::new();
            while !input.is_empty() {
                all.push(input.parse()?);
                if !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
                    input.parse::<Token![,]>()?;
                }
            }
            Ok(all)
        };
        if let Ok(all) = expressions.parse2(tokens.clone()) {
            all.iter().for_each(|it| self.visit_expr(it));
        } else if let Ok(all) = syn::Block::parse_within.parse2(tokens.clone()) {
            all.iter().for_each(|it| self.visit_stmt(it));
        } else {
            for token in tokens {
                match token {
                    TokenTree::Group(group) => self.visit_tokens(group.stream()),
                    TokenTree::Ident(word) if word == "expr_2021" => {
                        self.needs(83, "`expr_2021`", &word)
                    }
                    _ => {}
                }
            }
        }
    }

    fn function(&mut self, attributes: &[Attribute], signature: &syn::Signature) {
        let target_feature = attributes
            .iter()
            .find(|it| it.path().is_ident("target_feature"));
        if let Some(attribute) =
            target_feature.filter(|_| !matches!(signature.safety, syn::Safety::Unsafe(_)))
        {
            self.needs(
                86,
                "`target_feature` on a function that is not `unsafe`",
                attribute,
            );
        }
        let is_mutable = |input: &&syn::FnArg| match input {
            syn::FnArg::Receiver(it) => {
                matches!(it.kind, syn::ReceiverKind::Reference(_, _, Some(_)))
            }
            syn::FnArg::Typed(it) => {
                matches!(&*it.ty, Type::Reference(it) if it.mutability.is_some())
            }
        };
        if let Some(input) = signature
            .inputs
            .iter()
            .find(is_mutable)
            .filter(|_| signature.constness.is_some())
        {
            self.needs(83, "`&mut` in a `const fn`", input);
        }
    }
}

/// So that `$name` reads as a name.
fn without_dollars(tokens: TokenStream) -> TokenStream {
    let kept = tokens.into_iter().filter_map(|token| match token {
        TokenTree::Punct(it) if it.as_char() == '$' => None,
        TokenTree::Group(group) => {
            let mut copy =
                proc_macro2::Group::new(group.delimiter(), without_dollars(group.stream()));
            copy.set_span(group.span());
            Some(copy.into())
        }
        other => Some(other),
    });
    kept.collect()
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, expression: &Expr) {
        let is_let = |it: &Expr| matches!(it, Expr::Let(_));
        match expression {
            Expr::Const(_) => self.needs(79, "a `const` block", expression),
            Expr::RawAddr(_) => self.needs(82, "`&raw`", expression),
            Expr::Closure(it) if it.asyncness.is_some() => {
                self.needs(85, "an `async` closure", expression)
            }
            Expr::Binary(it)
                if matches!(it.op, BinOp::And(_)) && (is_let(&it.left) || is_let(&it.right)) =>
            {
                self.needs(88, "`let` beside `&&`", expression);
            }
            Expr::Repeat(it) if matches!(*it.len, Expr::Infer(_)) => {
                self.needs(89, "`_` as a length", expression)
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Range(it)
                if it.end.is_some() && matches!(it.limits, syn::RangeLimits::HalfOpen(_)) =>
            {
                self.needs(80, "a pattern `a..b`", pattern);
            }
            Pat::Guard(it) if matches!(*it.guard, Expr::Let(_)) => {
                self.needs(95, "`if let` as a guard", &it.guard)
            }
            _ => {}
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_type_array(&mut self, array: &syn::TypeArray) {
        if matches!(array.len, Expr::Infer(_)) {
            self.needs(89, "`_` as a length", array);
        }
        visit::visit_type_array(self, array);
    }

    fn visit_lit_cstr(&mut self, literal: &syn::LitCStr) {
        self.needs(77, "a C string literal", literal);
    }

    fn visit_constraint(&mut self, constraint: &syn::Constraint) {
        self.needs(79, "a bound on an associated type in `<>`", constraint);
    }

    fn visit_precise_capture(&mut self, capture: &syn::PreciseCapture) {
        self.needs(82, "`use<>`", capture);
    }

    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        if lifetime.ident.to_string().starts_with("r#") {
            self.needs(83, "a raw lifetime", lifetime);
        }
    }

    fn visit_item_foreign_mod(&mut self, block: &syn::ItemForeignMod) {
        if let Some(keyword) = &block.unsafety {
            self.needs(82, "`unsafe extern`", keyword);
        }
        visit::visit_item_foreign_mod(self, block);
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.attrs, &function.sig);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.attrs, &function.sig);
        visit::visit_impl_item_fn(self, function);
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        let name = attribute
            .path()
            .segments
            .first()
            .map(|it| it.ident.to_string());
        let input = attribute
            .meta
            .require_list()
            .map(|it| it.tokens.to_string())
            .unwrap_or_default();
        let has = |word: &str| input.split([' ', ',', '(', ')']).any(|it| it == word);
        let (minor, what) = match name.as_deref().unwrap_or_default() {
            "diagnostic" => (78, "`#[diagnostic]`"),
            "expect" => (81, "`#[expect]`"),
            "allow" | "warn" | "deny" | "forbid" if has("reason") => (81, "a lint's `reason`"),
            "unsafe" => (82, "`#[unsafe(…)]`"),
            "cfg" if has("true") || has("false") => (88, "`true` or `false` in a `cfg`"),
            "repr" if has("u128") || has("i128") => (89, "a `repr` of 128 bits"),
            "target_feature" if input.contains("avx512") => (89, "AVX-512"),
            _ => return,
        };
        self.needs(minor, what, attribute);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = call.path.segments.last().map(|it| it.ident.to_string());
        let value_and_pattern = |input: ParseStream| {
            let (value, _) = (input.parse::<Expr>()?, input.parse::<Token![,]>()?);
            let pattern = Pat::parse_multi_with_leading_vert(input)?;
            input.parse::<TokenStream>().map(|_| (value, pattern))
        };
        match name.as_deref().unwrap_or_default() {
            // The `const` block of `thread_local!` is older than any other.
            "thread_local" | "stringify" => {}
            "cfg_select" => self.needs(95, "`cfg_select!`", &call.path),
            "matches" => {
                if let Ok((value, pattern)) = call.parse_body_with(value_and_pattern) {
                    self.visit_expr(&value);
                    self.visit_pat(&pattern);
                }
            }
            _ => self.visit_tokens(call.tokens.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needed(code: &str) -> u64 {
        let text = format!("fn main() {{ {code} }}");
        syn::parse_file(&text).unwrap();
        (75..)
            .find(|&minor| find(&text, Edition::E2021, minor).unwrap().is_empty())
            .unwrap()
    }

    #[test]
    fn each_kind_of_syntax_needs_its_version() {
        for (code, minor) in [
            ("let s = c\"a\";", 77),
            ("let a = [const { Vec::new() }; 3];", 79),
            ("println!(\"{}\", vec![const { 1 }; 2].len());", 79),
            ("macro_rules! m { ($x:expr) => { const { $x } } }", 79),
            ("fn f(_: impl Iterator<Item: Copy>) {}", 79),
            ("match 1 { 0..5 => {} _ => {} }", 80),
            ("assert!(matches!(1, 0..5));", 80),
            ("#[expect(unused)] let a = 1;", 81),
            ("#[allow(unused, reason = \"a\")] let a = 1;", 81),
            ("let p = &raw const A;", 82),
            ("unsafe extern \"C\" {}", 82),
            ("#[unsafe(no_mangle)] fn f() {}", 82),
            ("fn f() -> impl Sized + use<> {}", 82),
            ("const fn f(a: &mut u8) {}", 83),
            ("impl A { const fn f(&mut self) {} }", 83),
            ("macro_rules! m { ($x:expr_2021) => {} }", 83),
            ("let f = async || 1;", 85),
            ("#[target_feature(enable = \"avx2\")] fn f() {}", 86),
            ("if let Some(a) = b && a > 1 {}", 88),
            ("let a: [u8; _] = [1, 2];", 89),
            ("match a { b if let Some(c) = b => {} }", 95),
        ] {
            assert_eq!(needed(code), minor, "{code}");
        }
    }

    #[test]
    fn old_syntax_that_looks_alike_needs_nothing() {
        for code in [
            "thread_local!(static A: u8 = const { 1 });",
            "match 1 { 0..=5 | 9.. => {} _ => {} }",
            "for i in 0..5 { let raw = 1; let r = &raw; }",
            "#[target_feature(enable = \"avx2\")] unsafe fn f() {}",
            "const fn f(mut a: u8) {} fn g(a: &mut u8) {}",
            "if let true = (a && b) {}",
        ] {
            assert_eq!(needed(code), 75, "{code}");
        }
    }
}
