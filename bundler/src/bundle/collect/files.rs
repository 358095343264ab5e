//! Loads and outlines files.

use super::collector::Collector;
use crate::bundle::program::Hazard;
use crate::bundle::sources::{self, SourceId, Token};
use crate::bundle::syntax::{Node, Shape, SyntaxError};
use crate::toolchain::Fault;
use anyhow::{Result, anyhow};
use std::path::Path;
use std::rc::Rc;

impl Collector<'_, '_> {
    pub(super) fn read(&mut self, path: &Path) -> Result<String> {
        self.program().inputs.insert(path.to_owned());
        sources::read_text(path).map_err(|error| {
            Fault::of(&error).mark(anyhow!("cannot read {}: {error}", path.display()))
        })
    }

    /// Adds the file at `path`, which holds `text`, in the bundle's edition.
    pub(super) fn load(&mut self, path: &Path, text: String) -> Result<SourceId> {
        let krate = self.krate;
        self.view().sources.check_room(path, &text)?;
        let migrated = self.session.migrator.migrate(krate, path, text)?;
        let program = &mut self.session.program;
        let source = program
            .sources
            .add_file(path.to_owned(), krate, &migrated.text)?;
        if !migrated.escapes.is_empty() {
            let escaped = program
                .sources
                .tokens(source)
                .iter()
                .filter(|it| migrated.escapes.contains(&it.text));
            self.session.escaped.extend(escaped.map(|it| it.origin));
        }
        for hazard in migrated.hazards {
            let origin = program
                .sources
                .origin_at(source, &migrated.text, hazard.offset);
            let (message, is_fatal) = (hazard.message, hazard.is_fatal);
            program.hazards.extend(origin.map(|origin| Hazard {
                origin,
                message,
                is_fatal,
            }));
        }
        Ok(source)
    }

    pub(super) fn outline(&mut self, source: SourceId, shape: Shape) -> Result<Rc<Vec<Node>>> {
        let sources = &self.session.program.sources;
        let tokens: &[Token] = sources.tokens(source);
        let nodes = match sources[source]
            .end_of_file
            .filter(|_| shape == Shape::Items)
        {
            Some(end) => self
                .outliner
                .outline_file(tokens, &sources.file_of(end).text),
            None => self.outliner.outline(tokens, 0..tokens.len(), shape),
        };
        nodes.map_err(
            |SyntaxError { at, message }| match tokens.get(at).or(tokens.last()) {
                Some(token) => sources.error(token.origin, format!("syntax error: {message}")),
                None => anyhow!("syntax error: {message}"),
            },
        )
    }
}
