//! Reads structure out of tokens. syn's trees are lowered to token positions.

pub mod angles;
pub mod attribute;
mod bindings;
pub mod cfg;
pub mod fragment;
pub mod literal;
mod lower;
mod node;
mod outline;
mod parse;
pub mod paths;
pub mod predicate;
mod print;
pub mod standard;
pub mod use_tree;
pub mod variables;

pub use bindings::{Binding, pattern_names};
pub use node::{Node, NodeKind, Shape};
pub use outline::Outliner;
pub use parse::{Skeleton, SyntaxError, stand_in};
pub use print::print;
