//! The edits that have been planned so far.

use super::placement::module_body;
use super::plan::{Action, Content, Edit};
use super::selected::Selected;
use crate::bundle::program::ItemId;
use crate::bundle::sources::{SourceId, Span};

pub struct Edits<'a> {
    bundle: &'a Selected<'a>,
    /// Those in sources that are not printed are all required.
    pub all: Vec<(SourceId, Edit)>,
}

impl<'a> Edits<'a> {
    pub fn new(bundle: &'a Selected<'a>) -> Self {
        Self {
            bundle,
            all: Vec::new(),
        }
    }

    pub fn edit(&mut self, source: SourceId, span: Span, action: Action) {
        self.all.push((source, Edit { span, action }));
    }

    pub fn write(&mut self, source: SourceId, span: Span, text: impl Into<String>) {
        self.edit(source, span, Action::text(text));
    }

    pub fn append_text(&mut self, module: ItemId, text: String) {
        self.append(module, vec![Content::Text(text)]);
    }

    /// An edit that the bundle can do without.
    pub fn tidy(&mut self, source: SourceId, span: Span, action: Action) {
        if self.bundle.is_printed(source) {
            self.edit(source, span, action);
        }
    }

    /// Adds items at the end of a module.
    pub fn append(&mut self, module: ItemId, contents: Vec<Content>) {
        let (source, body) = module_body(self.bundle.program, module);
        self.edit(source, body.end..body.end, Action::Write(contents));
    }
}
