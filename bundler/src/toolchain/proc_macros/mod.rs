//! Runs procedural macros on stable Rust.
//!
//! The macros' crate is built once more with one added macro, the `guest`, which calls the
//! originals and writes out the tokens that they return. rustc then runs it on a batch of calls.

mod calls;
mod expanded;
mod host;
mod provider;
mod transcript;

pub use calls::{Call, Export, Kind, Output, Provenance, Root};
pub use expanded::expanded;
pub use host::Host;
