//! The built-in comparisons of an output with an answer.

mod difference;
mod hints;
mod rules;
#[cfg(test)]
mod tests;

pub use difference::describe;
pub use hints::near_miss;
pub use rules::Rules;
