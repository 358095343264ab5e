//! Every question to Cargo and rustc, with its cache.

pub mod cache;
mod configuration;
pub mod crate_graph;
mod edition;
mod fault;
mod installation;
pub mod instances;
mod judge;
pub mod lints;
mod memo;
mod paths;
mod platform;
pub mod proc_macros;
mod process;
mod progress;
pub mod rustc;

pub use fault::Fault;
pub use judge::{Judge, JudgeCrate, LOCAL_CFG};
pub use memo::Memo;
pub use platform::Platform;
pub use process::output_of;
pub use progress::{announced, timed};
