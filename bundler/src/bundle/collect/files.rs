//! Loads and outlines one crate's files.

use super::builder::Builder;
use super::context::Context;
use super::directory::Directory;
use crate::bundle::editions::Migrator;
use crate::bundle::program::*;
use crate::bundle::sources::SourceId;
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

    /// Loads the file that `item` names. rustc looks for it only if the judge turns the item on,
    /// so for such an item a missing file gives `None`.
    pub fn open(
        &mut self,
        builder: &mut Builder,
        item: ItemId,
        directory: Result<Rc<Directory>>,
    ) -> Result<Option<(SourceId, Rc<Directory>)>> {
        let origin = builder.program.tokens_of(item)[builder[item].name_at].origin;
        let found = directory.and_then(|directory| {
            directory.check_nesting()?;
            Ok((builder.read(&directory.file)?, directory))
        });
        match found {
            Ok((text, directory)) => Ok(Some((
                self.load(builder, &directory.file, text)?,
                directory,
            ))),
            Err(error) if builder.is_conditional(item) => {
                builder.doubt(item, origin, error.to_string());
                Ok(None)
            }
            Err(error) => Err(builder.error(origin, error)),
        }
    }

    /// That of all of `cx.source`.
    pub fn outline(&mut self, builder: &Builder, cx: &Context) -> Result<Rc<Vec<Node>>> {
        let (sources, tokens) = (&builder.program.sources, builder.tokens(cx));
        let nodes = match (sources[cx.source].end_of_file, cx.shape) {
            (Some(end), Shape::Items) => {
                (self.outliner).outline_file(&tokens, &sources.file_of(end).text)
            }
            _ => self.outliner.outline(&tokens, 0..tokens.len(), cx.shape),
        };
        nodes.map_err(|SyntaxError { at, message }| {
            let message = format!("syntax error: {message}");
            match tokens.get(at).or(tokens.last()) {
                Some(token) => sources.error(token.origin, message),
                None => anyhow!(message),
            }
        })
    }
}
