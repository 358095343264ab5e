//! Owns all text and all tokens: those of files, and those that macros produce.

mod depth;
mod file;
pub mod lexer;
pub mod name;
mod read;
mod store;
pub mod token;

pub use file::{line_and_column, normalize};
pub use name::{Name, intern};
pub use read::{read, read_text};
pub use store::{SourceId, Sources};
pub use token::{Fragment, Kind, Origin, Span, Token, Tokens};
