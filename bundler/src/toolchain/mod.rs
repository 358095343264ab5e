//! Every question to Cargo and rustc, with its cache.

pub mod cache;
pub mod crate_graph;
mod edition;
mod fault;
pub mod instances;
mod judge;
pub mod lints;
mod memo;
pub mod proc_macros;

pub use fault::Fault;
pub use judge::{Judge, JudgeCrate};
pub use memo::Memo;
