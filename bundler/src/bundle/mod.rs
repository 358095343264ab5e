//! Turns a Cargo binary into one source file. `docs/architecture.md` describes the stages.

mod bundler;
mod collect;
mod coverage;
mod editions;
mod emit;
mod expand;
mod fit;
mod hazards;
mod limits;
mod oversize;
mod program;
mod public_paths;
mod request;
mod resolve;
mod rewrite;
mod shake;
mod snippet;
mod sources;
mod stack;
mod syntax;
mod tight;

pub use bundler::{Bundle, Bundler};
pub use coverage::{public_functions, reached_functions};
pub use emit::source_map::SourceMap;
pub use fit::{Fitted, fit};
pub use oversize::oversize;
pub use request::{Form, Layout, Request, Shake};
pub use snippet::{program_naming, snippet};
pub use stack::on_large_stack;
pub use tight::with_options_in_capitals;
