//! The built-in comparisons of an output with an answer.

mod difference;
mod rules;
#[cfg(test)]
mod tests;

pub use difference::describe;
pub use rules::Rules;
