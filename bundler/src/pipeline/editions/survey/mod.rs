//! What one file cannot tell: which names, in its crate or below, lead to types that editions
//! treat differently. It goes by names alone, so it may find too many.

mod declarations;
mod solution;

pub use solution::Solution;

use super::tokens::{self, Place, Token};
use crate::pipeline::sources;
use crate::toolchain::cache::{self, Input, Inputs};
use crate::toolchain::crate_graph::Crate;
use declarations::{Declarations, spread};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

pub type Names = BTreeSet<String>;

/// Stands for `Box<[…]>` among the names.
pub const BOXED_SLICE: &str = "into_boxed_slice";

/// With the `…Guard`s, the words of a type that has a destructor and a borrow.
const HOLDERS: [&str; 6] = ["impl", "dyn", "Ref", "RefMut", "PeekMut", "Drain"];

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
    /// Functions that return a guard or a hidden type, which borrows until it is dropped.
    pub holding: Names,
    /// Functions that return a reference.
    pub lending: Names,
    pub traits: Names,
    /// Macros with an `expr` fragment.
    pub expression_macros: Names,
    pub has_static_mut: bool,
    /// The crate, or the solution, can tell how many owners an `Rc` or an `Arc` has.
    pub counts_references: bool,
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
            survey.holding.extend(other.holding.iter().cloned());
            survey.lending.extend(other.lending.iter().cloned());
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
        text.split("fn ")
            .skip(1)
            .for_each(|it| self.note_signature(it));
        self.counts_references |= counts_references(text);
        let mut statics = text.match_indices("static mut");
        self.has_static_mut |= statics.any(|(at, _)| !text[..at].ends_with('\''));
    }

    /// `text` starts at a function's name.
    fn note_signature(&mut self, text: &str) {
        let signature = text.split('{').next().unwrap_or_default();
        let Some(name) = tokens::words(signature).next() else {
            return;
        };
        let holds = |word: &str| HOLDERS.contains(&word) || word.ends_with("Guard");
        for output in signature.split("->").skip(1) {
            if output.trim_start().starts_with('&') {
                self.lending.insert(name.into());
            } else if tokens::words(output).any(holds) {
                self.holding.insert(name.into());
            }
        }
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

pub fn counts_references(text: &str) -> bool {
    let counters = [
        "strong_count",
        "weak_count",
        "downgrade",
        "try_unwrap",
        "get_mut",
        "into_inner",
    ];
    let mut calls = ["Rc::", "Arc::", "Weak::"]
        .into_iter()
        .flat_map(|owner| text.split(owner).skip(1));
    calls.any(|call| counters.iter().any(|it| call.starts_with(it)))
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
