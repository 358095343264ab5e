//! Owns all text and all tokens: those of files, and those that macros produce.

mod depth;
mod file;
pub mod lexer;
pub mod name;
pub mod token;

pub use file::{File, normalize};
pub use name::{Name, intern};
pub use token::{Fragment, Kind, Origin, Span, Token, Tokens};

use super::limits;
use crate::toolchain::crate_graph::CrateId;
use anyhow::{Result, anyhow, bail};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(pub u32);

/// A list of tokens: a file's, or one expansion's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId(u32);

#[derive(Clone, Copy)]
pub struct Spelling {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

pub struct Source {
    pub tokens: Rc<[Token]>,
    /// For a file, the empty token at its end, which carries the trailing comments.
    pub end_of_file: Option<Origin>,
}

#[derive(Default)]
pub struct Sources {
    pub files: Vec<File>,
    spellings: Vec<Spelling>,
    sources: Vec<Source>,
    tokens_spent: usize,
}

/// Reads a file that is small enough to bundle.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        bail!("it is not a regular file");
    }
    if metadata.len() > limits::FILE_BYTES {
        bail!(
            "it is larger than the limit of {} MiB",
            limits::FILE_BYTES >> 20
        );
    }
    Ok(std::fs::read(path)?)
}

pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read(path)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("line {line} is not UTF-8; save the file as UTF-8")
    })
}

/// The line and the column, in characters, of a byte offset; both count from 1.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    (
        1 + before.matches('\n').count(),
        1 + before[line_start..].chars().count(),
    )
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

    pub fn add_expansion(&mut self, tokens: Vec<Token>, call: Origin) -> Result<SourceId> {
        self.add(tokens, None, call)
    }

    fn tokenize(&mut self, file: File) -> Result<Vec<Token>> {
        let id = FileId(self.files.len() as u32);
        let tokens = file::tokenize(&file.text, id, &mut self.spellings).map_err(|error| {
            let (line, column) = line_and_column(&file.text, error.offset);
            anyhow!("{}:{line}:{column}: {}", file.path.display(), error.message)
        })?;
        self.files.push(file);
        Ok(tokens)
    }

    fn add(
        &mut self,
        tokens: Vec<Token>,
        end_of_file: Option<Origin>,
        blame: Origin,
    ) -> Result<SourceId> {
        if let Some((at, message)) = depth::too_deep(&tokens) {
            return Err(self.error(tokens[at].origin, message));
        }
        // A flood of tiny expansions costs more than its tokens.
        const OVERHEAD: usize = 48;
        self.tokens_spent += tokens.len() + OVERHEAD;
        if self.tokens_spent > limits::TOKENS {
            let message = format!("the program expands to more than {} tokens", limits::TOKENS);
            return Err(self.error(blame, message));
        }
        let tokens = tokens.into();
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

impl std::ops::Index<SourceId> for Sources {
    type Output = Source;

    fn index(&self, id: SourceId) -> &Source {
        &self.sources[id.0 as usize]
    }
}
