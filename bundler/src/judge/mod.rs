//! The local judge: runs a compiled solution on a case and gives a verdict.

mod cases;
mod checker;
mod comparison;
pub mod compiler;
mod cpp;
mod examination;
mod excerpts;
mod helper;
pub mod history;
mod judging;
mod lines;
mod manual;
mod marks;
mod method;
mod options;
mod report;
pub mod sandbox;
mod scoreboard;
mod solution;
mod stress;
mod verdict;

pub use cases::{Choice, take_from};
pub use examination::examine;
pub use helper::{Helper, Role};
pub use judging::Judge;
pub use manual::run_by_hand;
pub use options::{BuildOptions, RunOptions};
pub use report::{Format, Report};
pub use solution::Solution;
pub use stress::{Failure, Reference, Stress, Trial};
pub use verdict::Verdict;
