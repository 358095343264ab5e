//! Every question to Cargo and rustc, with its cache.

pub mod cache;
pub mod crate_graph;
pub mod proc_macros;
