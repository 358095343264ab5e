//! Nim and its relatives. In each game, whoever cannot move loses.

mod carry;
pub mod coins;
pub mod ladder;
pub mod moore;
pub mod nim;
