//! Loads and outlines one crate's files.

use super::builder::Builder;
use crate::bundle::editions::Migrator;
use crate::bundle::program::*;
use crate::bundle::sources::{SourceId, Sources, Token};
use crate::bundle::syntax::{Node, Outliner, Shape, SyntaxError};
use crate::toolchain::crate_graph::{CrateGraph, CrateId};
use anyhow::{Result, anyhow};
use std::rc::Rc;

pub struct Files<'a> {
    migrator: Migrator<'a>,
    pub outliner: Outliner,
}

impl<'a> Files<'a> {
    pub fn new(graph: &'a CrateGraph, krate: CrateId) -> Self {
        Self {
            migrator: Migrator::new(graph, krate),
            outliner: Outliner(graph.memo("outlines", krate)),
        }
    }

    /// Adds the file at `path`, which holds `text`, in the bundle's edition.
    pub fn load(
        &mut self,
        builder: &mut Builder,
        path: &std::path::Path,
        text: String,
    ) -> Result<SourceId> {
        let program = &mut *builder.program;
        program.sources.check_room(path, &text)?;
        let escapes = self.migrator.escapes(&text);
        let draft = self.migrator.migrate(path, text)?;
        let sources = &mut program.sources;
        let source = sources.add_file(path.to_owned(), builder.krate, &draft.text)?;
        if !escapes.is_empty() {
            let escaped = (sources.tokens(source).iter()).filter(|it| escapes.contains(&it.text));
            program.escaped.extend(escaped.map(|it| it.origin));
        }
        for refusal in draft.refusals {
            let origin = sources.origin_at(source, &draft.text, refusal.offset);

            (program.hazards).extend(origin.map(|it| Hazard::of_edition(it, refusal)));
        }
        Ok(source)
    }

    pub fn outline(
        &mut self,
        sources: &Sources,
        source: SourceId,
        shape: Shape,
    ) -> Result<Rc<Vec<Node>>> {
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
