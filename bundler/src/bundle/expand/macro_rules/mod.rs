//! Expands `macro_rules` macros as rustc does, on tokens that remember where they were written.

mod definition;
pub mod hygiene;
mod matcher;
mod precedence;
mod repetition;
mod template;
#[cfg(test)]
mod tests;

pub use definition::{Definition, Rule};
pub use precedence::make_explicit;
pub use repetition::Repetition;
pub use template::Failure;
