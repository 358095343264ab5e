//! Finds what the solution can reach: builds the graph of references, then marks it.
//!
//! References go by names, without types. When in doubt, an item is kept.

mod bounds;
mod gates;
mod graph;
mod headers;
mod inference;
mod liveness;
mod marker;
mod members;
mod node;
mod references;
mod rules;
mod traits;
mod variables;
mod why;

pub use graph::Graph;
pub use headers::Header;
pub use liveness::Liveness;
pub use marker::{Marker, Withheld};
pub use node::{Node, body_of};
pub use why::explain;
