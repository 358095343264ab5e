//! Problems, and where they live: in a contest workspace, in any Cargo package, or in a lone file.

mod add;
mod address;
pub mod cases;
mod changes;
mod choice;
pub mod companion;
mod compete;
pub mod cph_submit;
pub mod dependencies;
mod init;
mod last_contest;
mod layout;
pub mod library;
mod loopback;
mod names;
mod package;
mod problem;
pub mod results;
mod root;
pub mod settings;
mod targets;
pub mod task;
mod template;

pub use add::Draft;
pub use address::Address;
pub use cases::{Added, Case, Cases, Sample};
pub use changes::{Watched, affected};
pub use choice::{NoProblems, at_hand, choose};
pub use init::init;
pub use layout::SOLUTION;
pub use package::Package;
pub use problem::Problem;
pub use root::Workspace;
