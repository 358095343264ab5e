//! Results that are slow to compute, kept between runs. Any failure is a miss.

mod entries;
mod folders;
mod inputs;
mod key;
mod pruning;

pub use entries::{load, load_current, recall, store};
pub use folders::build_folder;
pub use inputs::{Input, Inputs, files_under};
pub use key::{Key, key};
