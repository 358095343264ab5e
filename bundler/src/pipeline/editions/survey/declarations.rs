//! Which names each declaration's type is made of, read from tokens.

use super::super::mechanical::parameters;
use super::super::tokens::{self, Kind, Place, Token};
use super::{BOXED_SLICE, Names};
use std::collections::BTreeMap;

/// For each name, the declarations that mention it.
pub type Mentions = BTreeMap<String, Names>;

pub fn spread(names: &mut Names, mentions: &Mentions) {
    let mut pending: Vec<_> = names.iter().cloned().collect();
    while let Some(name) = pending.pop() {
        let declarations = mentions.get(&name).into_iter().flatten();
        pending.extend(declarations.filter(|&it| names.insert(it.clone())).cloned());
    }
}

#[derive(Default)]
pub struct Declarations {
    pub items: Mentions,
    pub macros: Mentions,
    pub drop_impls: Names,
}

impl Declarations {
    pub fn note(&mut self, place: &Place) {
        let name = place.text(1);
        let (name, content) = match place.text(0) {
            "Drop" if name == "for" => {
                return self
                    .drop_impls
                    .extend(type_name(&place.following()[1..]).map(Into::into));
            }
            "macro_rules" => {
                let rules = place.get(3).map_or(&[][..], |it| &it.children);
                return add(&mut self.macros, place.text(2), rules);
            }
            _ if place.kind(1) != Some(Kind::Word) => return,
            "struct" | "enum" | "union" => (name, with_body(place)),
            "static" | "const" if name != "fn" => (
                place.text(if name == "mut" { 2 } else { 1 }),
                place.until(&["=", ";", ",", ">"]),
            ),
            "as" if name.starts_with(char::is_uppercase) && place.index > 0 => {
                (name, &place.siblings[place.index - 1..place.index])
            }
            "type" => (
                implementer(place).map_or(name, |it| it.0),
                place.until(&[";"]),
            ),
            "fn" => {
                let has_self = parameters(place.following())
                    .is_some_and(|it| it.children.iter().any(|it| it.text == "self"));
                // Names such as `new` and `next` are everywhere, so their type stands in for them.
                let owner = implementer(place).filter(|&(_, is_of_trait)| is_of_trait || !has_self);
                (owner.map_or(name, |it| it.0), returned(place))
            }
            _ => return,
        };
        add(&mut self.items, name, content);
    }
}

fn add(mentions: &mut Mentions, declaration: &str, content: &[Token]) {
    tokens::walk(content, &mut |place| {
        let is_boxed_slice = (place.text(0), place.text(1), place.text(2)) == ("Box", "<", "[");
        if place.kind(0) == Some(Kind::Word) {
            let word = if is_boxed_slice {
                BOXED_SLICE
            } else {
                place.text(0)
            };
            mentions
                .entry(word.into())
                .or_default()
                .insert(declaration.into());
        }
    });
}

fn with_body<'a>(keyword: &Place<'a>) -> &'a [Token<'a>] {
    let rest = keyword.following();
    &rest[..rest.len().min(keyword.until(&[";", "{"]).len() + 1)]
}

/// A function's return type, and its body too if the type is hidden.
fn returned<'a>(keyword: &Place<'a>) -> &'a [Token<'a>] {
    let whole = with_body(keyword);
    let after_arrow = whole
        .get(tokens::before(whole, &["->"]).len() + 1..)
        .unwrap_or_default();
    let output = tokens::before(after_arrow, &["{", "where"]);
    let is_hidden = output.iter().any(|it| matches!(it.text, "impl" | "dyn"));
    if is_hidden { after_arrow } else { output }
}

/// The type whose impl holds the token, and whether that is an impl of a trait.
fn implementer<'a>(place: &Place<'a>) -> Option<(&'a str, bool)> {
    let body = place.parent?;
    let earlier = &body.siblings[..body.index];
    let start = earlier
        .iter()
        .rposition(|it| matches!(it.text, "impl" | ";" | "{"))?;
    let header = tokens::before(&earlier[start + 1..], &["where"]);
    let is_of_trait = header.iter().any(|it| it.text == "for");
    Some((
        type_name(header).filter(|_| earlier[start].text == "impl")?,
        is_of_trait,
    ))
}

/// The last name outside angle brackets.
fn type_name<'a>(header: &'a [Token<'a>]) -> Option<&'a str> {
    let mut depth = 0;
    let names = tokens::before(header, &["{", "where"])
        .iter()
        .filter(|token| {
            depth += i32::from(token.text == "<") - i32::from(token.text == ">");
            depth == 0 && token.kind == Kind::Word
        });
    names.map(|token| token.text).reduce(|_, later| later)
}
