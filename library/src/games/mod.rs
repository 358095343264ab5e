//! Nim and its relatives. Whoever cannot move loses, except in [`misere`].

mod carry;
pub mod coins;
pub mod grundy;
pub mod ladder;
pub mod misere;
pub mod moore;
pub mod nim;
pub mod nimber;
