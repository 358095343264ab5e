//! Forms that a later edition spells differently.

use super::super::edits::Edit;
use super::super::tokens::{self, Kind, Place, Token};
use super::fragments::matcher_of;

pub const UNSAFE_ATTRIBUTES: [&str; 3] = ["no_mangle", "export_name", "link_section"];

/// `fn f(&self, u32);` in a 2015 trait.
pub fn name_parameters(place: &Place) -> Vec<Edit> {
    let is_in_trait = || {
        place.ancestors().any(|body| {
            let header = body.siblings[..body.index].iter().rev();
            body.text(0) == "{"
                && header
                    .take_while(|it| !matches!(it.text, ";" | "{"))
                    .any(|it| it.text == "trait")
        })
    };
    let is_function = place.text(0) == "fn" && place.text(1) != "(";
    let Some(list) = (is_function && is_in_trait())
        .then(|| parameters(place.following()))
        .flatten()
    else {
        return Vec::new();
    };
    let is_anonymous = |parameter: &&[Token]| {
        let is_named = |it: &Token| it.text == ":" || is_self(it);
        let is_repetition =
            parameter.len() > 1 && parameter[0].text == "$" && parameter[1].text == "(";
        !parameter.is_empty() && !parameter.iter().any(is_named) && !is_repetition
    };
    let parameters = tokens::split_at_commas(&list.children, true).into_iter();
    parameters
        .filter(is_anonymous)
        .map(|it| Edit::insert(it[0].range.start, "_: "))
        .collect()
}

/// Macros pass `self` on in a variable that is named after it.
fn is_self(token: &Token) -> bool {
    matches!(token.text.trim_matches('_'), "self" | "slf" | "this")
}

/// The parameter list among the tokens after `fn`.
pub fn parameters<'a>(signature: &'a [Token<'a>]) -> Option<&'a Token<'a>> {
    let mut depth = 0;
    tokens::before(signature, &[";", "{"]).iter().find(|token| {
        depth += i32::from(token.text == "<") - i32::from(token.text == ">");
        depth == 0 && token.text == "("
    })
}

/// `0...9`, unless the dots are variadic or some macro's own syntax.
pub fn inclusive_range(place: &Place, has_ellipsis_matcher: bool) -> Option<Edit> {
    let is_range = place.text(0) == "..."
        && !matches!(place.text(-1), "" | "," | ":")
        && !matches!(place.text(1), "" | ",")
        && matcher_of(place).is_none();
    let is_argument = || place.ancestors().any(|it| it.called_macro().is_some());
    let ends_pattern = || {
        place
            .following()
            .iter()
            .take(4)
            .any(|it| matches!(it.text, "=>" | "|"))
    };
    (is_range && (!has_ellipsis_matcher || !is_argument() || ends_pattern()))
        .then(|| Edit::replace(place.token().range.clone(), "..="))
}

/// `&Fn()` and `Box<Trait + Send>`. Other bare trait objects look like any type.
pub fn mark_trait_object(place: &Place) -> Option<Edit> {
    if place.kind(0) != Some(Kind::Word) || !matches!(place.text(1), "(" | "+") {
        return None;
    }
    let before = place.before_path();
    let is_pointee = matches!(place.text(before), "&" | "mut" | "const")
        || place.kind(before) == Some(Kind::Lifetime);
    let is_boxed =
        place.text(before) == "<" && matches!(place.text(before - 1), "Box" | "Rc" | "Arc");
    let is_closure_trait = matches!(place.text(0), "Fn" | "FnMut" | "FnOnce")
        && (before == -1 || place.text(-2) == "ops")
        && place.text(2) != "=>";
    let is_object = if place.text(1) == "+" {
        is_boxed
    } else {
        is_closure_trait && (is_boxed || is_pointee)
    };
    is_object.then(|| Some(Edit::insert(place.get(before + 1)?.range.start, "dyn ")))?
}

/// `[a, b].into_iter()`, which rustc's lint may not see in a macro's rules or output.
pub fn borrow_array(place: &Place) -> Option<Edit> {
    let is_array = place.text(-2) == "["
        && !matches!(place.text(-3), "!" | "?")
        && (matches!(place.kind(-3), None | Some(Kind::Punctuation)) || place.text(-3) == "in");
    let start = place.token().range.start;
    (place.text(0) == "into_iter" && place.text(-1) == "." && is_array)
        .then(|| Edit::replace(start..start + "into_".len(), ""))
}

/// A rule's `{{ &make() }}` or `{{ $text.trim() }}`: since 2024 a block ends its tail's temporaries.
pub fn parenthesize_lone_tail(block: &Place) -> Vec<Edit> {
    if block.text(0) != "{"
        || block.siblings.len() != 1
        || !block.parent.is_some_and(Place::is_rule_body)
    {
        return Vec::new();
    }
    let Token {
        range, children, ..
    } = block.token();
    let texts: Vec<&str> = children.iter().map(|it| it.text).collect();
    let may_borrow = matches!(texts[..], ["&", ..] | ["$", _, ".", ..]);
    let has_statements =
        texts.contains(&";") || texts.contains(&"{") || texts.windows(2).any(|it| it == ["$", "("]);
    if !may_borrow || has_statements {
        return Vec::new();
    }
    vec![
        Edit::replace(range.start..range.start + 1, "("),
        Edit::replace(range.end - 1..range.end, ")"),
    ]
}

/// Extern blocks, and attributes that the linker acts on.
pub fn mark_unsafe(place: &Place) -> Vec<Edit> {
    let token = place.token();
    if token.text == "extern"
        && place.text(-1) != "unsafe"
        && opens_block(place)
        && matcher_of(place).is_none()
    {
        return vec![Edit::insert(token.range.start, "unsafe ")];
    }
    let is_attribute = UNSAFE_ATTRIBUTES.contains(&token.text)
        && matches!(place.text(-1), "" | ",")
        && place.parent.is_some_and(holds_attributes)
        && matcher_of(place).is_none();
    if !is_attribute {
        return Vec::new();
    }
    let last = place.until(&[","]).last().unwrap_or(token);
    vec![
        Edit::insert(token.range.start, "unsafe("),
        Edit::insert(last.range.end, ")"),
    ]
}

/// Whether the `extern` here is that of a block.
pub fn opens_block(place: &Place) -> bool {
    let abi = match (place.kind(1), place.text(1)) {
        (Some(Kind::Literal), _) => 1,
        (_, "$") => 2,
        _ => 0,
    };
    place.text(1 + abi) == "{"
}

pub fn holds_attributes(group: &Place) -> bool {
    group.text(0) == "[" && group.text(-1) == "#" || group.text(-1) == "cfg_attr"
}
