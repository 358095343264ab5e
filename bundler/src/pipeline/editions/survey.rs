//! What one file cannot tell: which names, in its crate or below, lead to types that editions
//! treat differently. It goes by names alone, so it may find too many.

use super::tokens::{self, Kind, Place, Token};
use crate::cache::{self, Input, Inputs};
use crate::pipeline::crate_graph::Crate;
use crate::pipeline::sources;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::SystemTime;

pub type Names = BTreeSet<String>;

/// Stands for `Box<[…]>` among the names.
pub const BOXED_SLICE: &str = "into_boxed_slice";

#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Survey {
    /// Types, functions and statics that may hold or return a value with a `Drop` impl of its own.
    pub dropping: Names,
    /// Macros that mention one of those.
    pub dropping_macros: Names,
    /// The crate has a `Drop` impl, so that any of its values may be of that type.
    pub has_own_drop: bool,
    /// The solution has one, so that any generic value may be of that type.
    pub has_drop_above: bool,
    /// Types, functions, statics and macros that may hold or return a boxed slice.
    pub boxing: Names,
    pub traits: Names,
    /// Macros with an `expr` fragment.
    pub expression_macros: Names,
    pub has_static_mut: bool,
}

impl Survey {
    /// Surveys a library, given what was found in its dependencies.
    pub fn of_library(krate: &Crate, below: &[&Self]) -> Self {
        let key = cache::key(&(krate.identity, below));
        if let Some((_, survey)) = cache::load_current("survey", key) {
            return survey;
        }
        let folder = krate.root_file.parent().filter(|_| krate.is_local);
        let inputs = Inputs::record(
            SystemTime::now(),
            folder.map(|it| Input::TreeTimes(it.into())),
        );
        let survey = Self::of_texts(&texts_beside(&krate.root_file), below);
        cache::store("survey", key, &(inputs, &survey));
        survey
    }

    pub fn of_texts(texts: &[String], below: &[&Self]) -> Self {
        let mut survey = Self::default();
        survey.boxing.insert(BOXED_SLICE.into());
        for other in below {
            survey.dropping.extend(other.dropping.iter().cloned());
            survey
                .dropping_macros
                .extend(other.dropping_macros.iter().cloned());
            survey.boxing.extend(other.boxing.iter().cloned());
            survey.traits.extend(other.traits.iter().cloned());
            survey
                .expression_macros
                .extend(other.expression_macros.iter().cloned());
        }
        texts.iter().for_each(|text| survey.skim(text));

        // Only files that mention a name of interest are lexed, and each may add names.
        let mut unread: Vec<&String> = texts.iter().collect();
        let mut declarations = Declarations::default();
        loop {
            let count = unread.len();
            unread.retain(|text| {
                let is_relevant = survey.is_relevant(text);
                if let Some(tokens) = is_relevant.then(|| tokens::lex(text)).flatten() {
                    tokens::walk(&tokens, &mut |place| declarations.note(place));
                }
                !is_relevant
            });
            if unread.len() == count {
                return survey;
            }
            survey.has_own_drop = !declarations.drop_impls.is_empty();
            survey
                .dropping
                .extend(declarations.drop_impls.iter().cloned());
            spread(&mut survey.dropping, &declarations.items);
            spread(&mut survey.boxing, &declarations.items);
            spread(&mut survey.boxing, &declarations.macros);
            let mut reached = &survey.dropping | &survey.dropping_macros;
            spread(&mut reached, &declarations.macros);
            survey.dropping_macros = &reached - &survey.dropping;
        }
    }

    fn skim(&mut self, text: &str) {
        let (mut previous, mut current_macro) = ("", None);
        for word in tokens::words(text) {
            match (previous, word) {
                ("trait", name) if name.starts_with(char::is_uppercase) => {
                    self.traits.insert(name.into());
                }
                ("macro_rules", name) => current_macro = Some(name),
                (_, "expr") => self
                    .expression_macros
                    .extend(current_macro.take().map(Into::into)),
                _ => {}
            }
            previous = word;
        }
        let mut statics = text.match_indices("static mut");
        self.has_static_mut |= statics.any(|(at, _)| !text[..at].ends_with('\''));
    }

    fn is_relevant(&self, text: &str) -> bool {
        let sets = [&self.dropping, &self.dropping_macros, &self.boxing];
        text.contains("Box<[")
            || tokens::words(text)
                .any(|word| word == "Drop" || sets.iter().any(|it| it.contains(word)))
    }

    /// Whether a file may hold values with a `Drop` impl in expressions that do not name them.
    pub fn has_hidden_drops(&self, file: &[Token]) -> bool {
        let mut has_some = self.has_own_drop || self.has_drop_above;
        tokens::walk(file, &mut |place| {
            has_some = has_some || self.dropping.contains(place.text(0)) && !stays_in_sight(place);
        });
        has_some
    }

    pub fn has_boxed_slices(&self, text: &str) -> bool {
        text.contains("Box<[") || mentions(text, &self.boxing)
    }
}

/// Whether the type named here is only imported, borrowed, or kept in a variable that never moves.
fn stays_in_sight(name: &Place) -> bool {
    let before = name.before_path();
    if name.is_in_import()
        || name.text(before) == "&"
        || (name.text(before - 1), name.text(before)) == ("&", "mut")
    {
        return true;
    }
    let variable = name.text(before - 1);
    let mut is_kept = name.text(before) == "=" && matches!(name.text(before - 2), "let" | "mut");
    if is_kept {
        tokens::walk(name.following(), &mut |usage| {
            let is_borrowed = usage.text(1) == "." && usage.text(2) != "clone"
                || matches!(usage.text(-1), "&" | "mut")
                || usage.text(1) == "::"
                || usage
                    .parent
                    .and_then(Place::called_macro)
                    .is_some_and(|it| it.starts_with("write"));
            is_kept &= usage.text(0) != variable || is_borrowed;
        });
    }
    is_kept
}

pub fn mentions(text: &str, names: &Names) -> bool {
    !names.is_empty() && tokens::words(text).any(|word| names.contains(word))
}

/// The Rust files in and below the folder of a crate's root.
fn texts_beside(root_file: &Path) -> Vec<String> {
    let files = root_file.parent().into_iter().flat_map(cache::files_under);
    let files = files.filter(|it| it.extension().is_some_and(|it| it == "rs") || it == root_file);
    files
        .filter_map(|path| sources::read_text(&path).ok())
        .collect()
}

/// A binary often shares its folder with others, so those are read only if it brings in any file.
pub fn texts_of_binary(root_file: &Path) -> Vec<String> {
    let root = sources::read_text(root_file).unwrap_or_default();
    let brings_in = |statement: &str| {
        statement.split_whitespace().nth_back(1) == Some("mod") || statement.contains("include!")
    };
    if root.split(';').any(brings_in) {
        texts_beside(root_file)
    } else {
        vec![root]
    }
}

/// For each name, the declarations that mention it.
type Mentions = BTreeMap<String, Names>;

fn spread(names: &mut Names, mentions: &Mentions) {
    let mut pending: Vec<_> = names.iter().cloned().collect();
    while let Some(name) = pending.pop() {
        let declarations = mentions.get(&name).into_iter().flatten();
        pending.extend(declarations.filter(|&it| names.insert(it.clone())).cloned());
    }
}

#[derive(Default)]
struct Declarations {
    items: Mentions,
    macros: Mentions,
    drop_impls: Names,
}

impl Declarations {
    fn note(&mut self, place: &Place) {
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
                let has_self = super::mechanical::parameters(place.following())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_spread_through_files_and_crates() {
        let library = [
            "pub struct Log(Guard); pub fn open() -> Log { todo!() } pub fn size() -> u8 { 1 }",
            "pub struct Guard; impl<'a> Drop for Guard<'a> {} impl Guard { fn new() -> Guard {} }",
            "macro_rules! log { () => { open() } } pub fn rows() -> Box<[u8]> { todo!() }",
        ];
        let library = Survey::of_texts(&library.map(String::from), &[]);
        let user = Survey::of_texts(&["use a::Log as Journal;".into()], &[&library]);
        let names = |names: &Names| names.iter().cloned().collect::<Vec<_>>().join(" ");
        assert_eq!(names(&user.dropping), "Guard Journal Log open");
        assert_eq!(names(&user.dropping_macros), "log");
        assert_eq!(names(&user.boxing), "into_boxed_slice rows");
        assert!(library.has_own_drop && !user.has_own_drop);
    }
}
