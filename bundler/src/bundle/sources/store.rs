//! The arenas of files, spellings and token lists.

use super::depth;
use super::file::{self, File, FileId, Spelling, line_and_column};
use super::token::{Origin, Token};
use crate::bundle::limits;
use crate::toolchain::Fault;
use crate::toolchain::crate_graph::CrateId;
use anyhow::{Result, anyhow};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A list of tokens: a file's, or one expansion's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId(u32);

pub struct Source {
    pub tokens: Arc<Vec<Token>>,
    /// For a file, the empty token at its end, which carries the trailing comments.
    pub end_of_file: Option<Origin>,
}

#[derive(Default)]
pub struct Sources {
    pub files: Vec<File>,
    spellings: Vec<Spelling>,
    sources: Vec<Source>,
    tokens_spent: usize,
    last_mark: u32,
}

impl Sources {
    pub fn add_file(&mut self, path: PathBuf, krate: CrateId, text: &str) -> Result<SourceId> {
        let text = file::normalize(text);
        let tokens = self.tokenize(File {
            path,
            krate,
            text,
            made_at: None,
        })?;
        let end_of_file = Origin(self.spellings.len() as u32 - 1);
        self.add(tokens, Some(end_of_file), end_of_file)
    }

    /// Refuses the `text` of the file at `path` if its tokens would go past the limit.
    pub fn check_room(&self, path: &Path, text: &str) -> Result<()> {
        let allowed = limits::TOKENS.saturating_sub(self.tokens_spent);
        let text = text.trim_start_matches('\u{feff}');
        match file::first_token_past(allowed, text) {
            Some(offset) => {
                Err(Fault::Limit.mark(error_at(path, text, offset, &too_many_tokens())))
            }
            None => Ok(()),
        }
    }

    /// Lexes a procedural macro's output.
    pub fn tokenize_output(
        &mut self,
        text: String,
        krate: CrateId,
        call: Origin,
    ) -> Result<Vec<Token>> {
        let made_at = Some(self.written(call));
        let path = self.file_of(call).path.clone();
        self.tokenize(File {
            path,
            krate,
            text,
            made_at,
        })
    }

    /// A hygiene mark that no other expansion has.
    pub fn new_mark(&mut self) -> u32 {
        self.last_mark += 1;
        self.last_mark
    }

    pub fn add_expansion(&mut self, tokens: Vec<Token>, call: Origin) -> Result<SourceId> {
        self.add(tokens, None, call)
    }

    fn tokenize(&mut self, file: File) -> Result<Vec<Token>> {
        let id = FileId(self.files.len() as u32);
        self.check_room(&file.path, &file.text)?;
        let tokens = file::tokenize(&file.text, id, &mut self.spellings)
            .map_err(|error| error_at(&file.path, &file.text, error.offset, error.message))?;
        self.files.push(file);
        Ok(tokens)
    }

    fn add(
        &mut self,
        mut tokens: Vec<Token>,
        end_of_file: Option<Origin>,
        blame: Origin,
    ) -> Result<SourceId> {
        if let Some((at, message)) = depth::too_deep(&tokens) {
            return Err(Fault::Limit.mark(self.error(tokens[at].origin, message)));
        }
        // A flood of tiny expansions costs more than its tokens.
        const OVERHEAD: usize = 48;
        self.tokens_spent += tokens.len() + OVERHEAD;
        if self.tokens_spent > limits::TOKENS {
            return Err(Fault::Limit.mark(self.error(blame, too_many_tokens())));
        }
        tokens.shrink_to_fit();
        let tokens = Arc::new(tokens);
        self.sources.push(Source {
            tokens,
            end_of_file,
        });
        Ok(SourceId(self.sources.len() as u32 - 1))
    }

    pub fn tokens(&self, source: SourceId) -> &[Token] {
        &self[source].tokens
    }

    pub fn spelling(&self, origin: Origin) -> Spelling {
        self.spellings[origin.0 as usize]
    }

    pub fn file_of(&self, origin: Origin) -> &File {
        &self.files[self.spelling(origin).file.0 as usize]
    }

    pub fn spelled(&self, origin: Origin) -> &str {
        let Spelling { start, end, .. } = self.spelling(origin);
        &self.file_of(origin).text[start as usize..end as usize]
    }

    /// The whitespace and comments before a token.
    pub fn gap(&self, origin: Origin) -> &str {
        let this = self.spelling(origin);
        let previous = self.spellings.get((origin.0 as usize).wrapping_sub(1));
        let start = previous
            .filter(|it| it.file == this.file)
            .map_or(0, |it| it.end);
        &self.file_of(origin).text[start as usize..this.start as usize]
    }

    /// The token of file `source` at or after `offset` in the text that `add_file` was given.
    pub fn origin_at(&self, source: SourceId, text: &str, offset: usize) -> Option<Origin> {
        let offset = file::normalize(text.get(..offset)?).len() as u32;
        let tokens = self.tokens(source);
        let at = tokens.partition_point(|token| self.spelling(token.origin).end <= offset);
        Some(tokens.get(at)?.origin)
    }

    /// The place that a person wrote: `origin` itself, or the macro call that made it.
    pub fn written(&self, origin: Origin) -> Origin {
        self.file_of(origin).made_at.unwrap_or(origin)
    }

    /// `path:line:column`.
    pub fn locate(&self, origin: Origin) -> String {
        let origin = self.written(origin);
        let file = self.file_of(origin);
        let (line, column) = line_and_column(&file.text, self.spelling(origin).start as usize);
        format!("{}:{line}:{column}", file.path.display())
    }

    pub fn error(&self, origin: Origin, message: impl Display) -> anyhow::Error {
        anyhow!("{}: {message}", self.locate(origin))
    }
}

fn error_at(path: &Path, text: &str, offset: usize, message: &str) -> anyhow::Error {
    let (line, column) = line_and_column(text, offset);
    anyhow!("{}:{line}:{column}: {message}", path.display())
}

fn too_many_tokens() -> String {
    format!("the program expands to more than {} tokens", limits::TOKENS)
}

impl std::ops::Index<SourceId> for Sources {
    type Output = Source;

    fn index(&self, id: SourceId) -> &Source {
        &self.sources[id.0 as usize]
    }
}
