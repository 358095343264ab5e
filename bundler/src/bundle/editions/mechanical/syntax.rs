//! Forms that edition 2018 or 2021 spells differently.

use super::super::code::Code;
use super::super::draft::TextEdit;
use crate::bundle::sources::{Kind, Span, Tokens};
use crate::bundle::syntax::angles::Angles;

/// `fn f(&self, u32);` in a 2015 trait.
pub fn name_parameters(code: &Code, keyword: usize) -> Vec<TextEdit> {
    let is_trait_body = |open: usize| {
        let header = (0..open)
            .rev()
            .take_while(|&at| !matches!(code.text(at), ";" | "{" | "}"));
        code.text(open) == "{" && header.into_iter().any(|at| code.text(at) == "trait")
    };
    if code.text(keyword) != "fn"
        || code.text(keyword + 1) == "("
        || !code.ancestors(keyword).any(is_trait_body)
    {
        return Vec::new();
    }
    let after_name = code.until(keyword, &["<", "(", ";"]).end;
    let list = code.all().angle_end(after_name).unwrap_or(after_name);
    let is_anonymous = |parameter: &Span| {
        // Macros pass `self` on in a variable that is named after it.
        let is_named = |at| {
            matches!(
                code.text(at).trim_matches('_'),
                ":" | "self" | "slf" | "this"
            )
        };
        let is_repetition =
            (code.text(parameter.start), code.text(parameter.start + 1)) == ("$", "(");
        code.text(list) == "(" && !code.trees(parameter.clone()).any(is_named) && !is_repetition
    };
    let parameters = code.all().split_types(code.inside(list)).into_iter();
    (parameters
        .filter(is_anonymous)
        .map(|it| TextEdit::insert(code.start(it.start), "_: ")))
    .collect()
}

/// `0...9`, unless the dots are variadic or some macro's own syntax.
pub fn inclusive_range(code: &Code, at: usize, has_ellipsis_matcher: bool) -> Option<TextEdit> {
    let is_range = code.is_operator(at, "...")
        && !matches!(code.before(at, 1), "" | "(" | "[" | "{" | "," | ":")
        && !matches!(code.text(at + 3), "" | ")" | "]" | "}" | ",")
        && code.matcher_of(at).is_none();
    let is_argument = || code.ancestors(at).any(|it| code.called_macro(it).is_some());
    let ends_pattern =
        || (at + 3..at + 7).any(|it| code.is_operator(it, "=>") || code.text(it) == "|");
    (is_range && (!has_ellipsis_matcher || !is_argument() || ends_pattern()))
        .then(|| TextEdit::replace(code.bytes(&(at..at + 3)), "..="))
}

/// `&Fn()` and `Box<Trait + Send>`, where rustc's lint has not been. Others look like any type.
pub fn mark_trait_object(code: &Code, at: usize) -> Option<TextEdit> {
    if code.kind(at) != Some(Kind::Ident) || !matches!(code.text(at + 1), "(" | "+") {
        return None;
    }
    let (start, is_pointee, is_boxed) = pointer_before(code, at);
    let is_closure_trait = matches!(code.text(at), "Fn" | "FnMut" | "FnOnce")
        && (start == at || code.before(at, 2) == "ops")
        && !code.is_operator(code.tree_end(at + 1), "=>");
    let is_object = match code.text(at + 1) {
        "+" => is_boxed,
        _ => is_closure_trait && (is_boxed || is_pointee),
    };
    is_object.then(|| TextEdit::insert(code.start(start), "dyn "))
}

/// The start of the path that ends with `last`, whether it follows `&` or `*`, and whether `Box<`.
pub fn pointer_before(code: &Code, last: usize) -> (usize, bool, bool) {
    let mut start = last;
    while code.before(start, 1) == "::" {
        start -= 1 + usize::from(code.is_word(start.wrapping_sub(2)));
    }
    start -= usize::from(code.before(start, 1) == "$");
    let is_pointee = matches!(code.before(start, 1), "&" | "mut" | "const")
        || code.kind(start.wrapping_sub(1)) == Some(Kind::Lifetime);
    let is_boxed =
        code.before(start, 1) == "<" && matches!(code.before(start, 2), "Box" | "Rc" | "Arc");
    (start, is_pointee, is_boxed)
}

/// `[a, b].into_iter()`, which rustc's lint may not see in a macro's rules or output.
pub fn borrow_array(code: &Code, at: usize) -> Option<TextEdit> {
    if !code.is_method_call(at, "into_iter") || code.before(at, 2) != "]" {
        return None;
    }
    let (open, start) = (code.tree_start(at - 1), code.start(at));
    let is_array = !code.all().ends_operand(open.wrapping_sub(1)) && code.before(open, 1) != "!";
    is_array.then(|| TextEdit::replace(start..start + "into_".len(), ""))
}
