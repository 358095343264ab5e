//! The local judge: runs a compiled solution on a case and gives a verdict.

mod causes;
mod checker;
mod choice;
mod comparison;
pub mod compiler;
mod conditions;
mod cpp;
pub mod excerpts;
mod grader;
mod helper;
mod lines;
mod manual;
mod marks;
mod method;
pub mod sandbox;
mod scoreboard;
mod solution;
mod stress;
mod suite;
mod verdict;

pub use choice::{Choice, take_from};
pub use conditions::Conditions;
pub use grader::Grader;
pub use helper::{Helper, Role};
pub use manual::run_by_hand;
pub use method::Method;
pub use scoreboard::{Standing, Total};
pub use solution::Solution;
pub use stress::{Failure, Reference, Stress, Trial};
pub use suite::{Conclusion, Graded, fail_draft, grade_all};
pub use verdict::{Judgement, Ruling, Verdict};
