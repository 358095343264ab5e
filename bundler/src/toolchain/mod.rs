//! Every question to Cargo and rustc, with its cache.

pub mod cache;
pub mod crate_graph;
mod fault;
pub mod instances;
pub mod lints;
mod memo;
pub mod proc_macros;

pub use fault::Fault;
pub use memo::Memo;
