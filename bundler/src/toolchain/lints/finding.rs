//! What rustc's diagnostics say, in terms of the files that it was given.

use crate::toolchain::rustc::code_of;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: usize,
    pub bytes: Range<usize>,
}

/// An error, or one thing that a lint found.
#[derive(Debug, Default)]
pub struct Finding {
    /// The name of the lint, or the number of the error.
    pub code: String,
    pub message: String,
    /// In rustc's own layout.
    pub rendered: String,
    pub is_error: bool,
    pub is_in_macro: bool,
    /// All that it points at, the main place first. For another crate's macro, that is the call.
    pub places: Vec<Place>,
    /// Each way to mend it, as texts to put in together.
    pub fixes: Vec<Vec<(Place, String)>>,
    /// The values whose order of dropping changes.
    pub dropped: Vec<Dropped>,
    /// The token at which edition 2021 drops the temporaries among them.
    pub scope_end: Option<Place>,
    /// One of those temporaries has a destructor that is not std's.
    pub runs_custom_destructor: bool,
    /// It is about the order of dropping, but its labels are not worded as [`Label`] expects.
    pub has_unknown_labels: bool,
}

#[derive(Debug)]
pub struct Dropped {
    pub place: Place,
    /// The call of the macro that it is written in.
    pub call: Option<Place>,
    /// Edition 2024 drops it sooner, where it drops the others later.
    pub is_temporary: bool,
}

pub const DROP_ORDER: &str = "tail_expr_drop_order";

/// What a span of the [`DROP_ORDER`] lint is. rustc tells that only in words, which only this reads.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Temporary,
    Other,
    ScopeEnd,
}

impl Label {
    fn of(span: &DiagnosticSpan) -> Option<Self> {
        let labels = [
            ("will be dropped earlier", Self::Temporary),
            ("will be dropped later", Self::Other),
            ("is dropped here", Self::ScopeEnd),
        ];
        let text = span.label.as_ref()?;
        labels
            .into_iter()
            .find(|it| text.contains(it.0))
            .map(|it| it.1)
    }
}

type FileNamed<'a> = &'a dyn Fn(&str) -> Option<usize>;

impl Finding {
    pub(super) fn read(diagnostic: &Diagnostic, files: FileNamed) -> Self {
        let (main, others): (Vec<_>, Vec<_>) =
            diagnostic.spans.iter().partition(|it| it.is_primary);
        let notes = diagnostic.children.iter().flat_map(|it| &it.spans);
        let places = main.iter().chain(&others).copied().chain(notes);
        let is_of_order = code_of(diagnostic) == DROP_ORDER;
        let mut labels = diagnostic.spans.iter().filter(|_| is_of_order);
        let has = |label| labels.clone().any(|it| Label::of(it) == Some(label));
        // The borrow checker's form of the lint has fewer spans than two values with two labels each.
        let has_unknown_labels =
            labels.clone().count() > 4 && !(has(Label::Temporary) && has(Label::Other));
        let fixes = diagnostic.children.iter().filter_map(|it| fix(it, files));
        Self {
            code: code_of(diagnostic).to_owned(),
            rendered: diagnostic.rendered.clone().unwrap_or_default(),
            has_unknown_labels,
            message: diagnostic.message.clone(),
            is_error: diagnostic.level == DiagnosticLevel::Error,
            is_in_macro: main.iter().any(|it| it.expansion.is_some()),
            places: places.filter_map(|it| written(it, files)).collect(),
            fixes: fixes.collect(),
            runs_custom_destructor: diagnostic.children.iter().any(is_custom_destructor),
            dropped: labels.clone().filter_map(|it| dropped(it, files)).collect(),
            scope_end: labels
                .find(|it| Label::of(it) == Some(Label::ScopeEnd))
                .and_then(|it| written(it, files)),
        }
    }
}

/// A note points at each destructor of a temporary, which rustc calls `#1`, `#2` and so on.
fn is_custom_destructor(note: &Diagnostic) -> bool {
    let is_in_std = |span: &DiagnosticSpan| {
        let path = span.file_name.replace('\\', "/");
        let crates = [
            "library/core/src/",
            "library/alloc/src/",
            "library/std/src/",
        ];
        crates.iter().any(|it| path.contains(it))
    };
    note.level == DiagnosticLevel::Note
        && note.message.starts_with("`#")
        && !note.spans.iter().all(is_in_std)
}

fn place(span: &DiagnosticSpan, files: FileNamed) -> Option<Place> {
    Some(Place {
        file: files(&span.file_name)?,
        bytes: span.byte_start as usize..span.byte_end as usize,
    })
}

fn written(span: &DiagnosticSpan, files: FileNamed) -> Option<Place> {
    place(span, files).or_else(|| written(&span.expansion.as_ref()?.span, files))
}

fn fix(help: &Diagnostic, files: FileNamed) -> Option<Vec<(Place, String)>> {
    let parts = help.spans.iter().filter_map(|span| {
        let text = span.suggested_replacement.clone()?;
        // One lint adds a reminder as a line comment.
        let is_code = !text.trim_start().starts_with("//");
        is_code.then(|| Some((place(span, files)?, text)))
    });
    let parts: Vec<_> = parts.collect::<Option<_>>()?;
    (!parts.is_empty()).then_some(parts)
}

fn dropped(span: &DiagnosticSpan, files: FileNamed) -> Option<Dropped> {
    let label = Label::of(span).filter(|&it| it != Label::ScopeEnd)?;
    let is_temporary = label == Label::Temporary;
    let expansion = span.expansion.as_deref();
    // What `?` keeps in a temporary has always been moved out of it.
    let is_emptied = expansion.is_some_and(|it| it.macro_decl_name.ends_with("`?`"));
    (!is_temporary || !is_emptied).then_some(Dropped {
        place: written(span, files)?,
        call: expansion.and_then(|it| written(&it.span, files)),
        is_temporary,
    })
}
