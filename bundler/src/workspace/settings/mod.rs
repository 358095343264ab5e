//! The two files that users edit: `problem.toml` and `judges.toml`. Both are stored formats.

mod judges;
mod parsing;
mod problem;
mod values;

pub use judges::{Memory, Profile, Profiles, Stack, Submitter};
pub use problem::{Convention, Scoring, Settings};
pub use values::{Comparison, FileName, Megabytes, Seconds, Tolerance, Words, Year};
