//! The names of a workspace's files.

pub const MANIFEST: &str = "solutions/Cargo.toml";
pub const SOLUTIONS: &str = "solutions";
pub const LIBRARY: &str = "library";
pub const TEMPLATE: &str = "template.rs";
pub const SOLUTION: &str = "solution.rs";
pub const BUNDLE: &str = "main.rs";
pub const SAMPLES: &str = "samples";
/// What oj calls its folder of samples.
pub const OJ_SAMPLES: &str = "test";
