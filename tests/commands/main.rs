//! The commands, run as a contestant runs them. Signals and `sh` make these tests Unix's.
#![cfg(unix)]

mod bundle;
mod checkers;
mod clipboard;
mod comparison;
mod contest;
mod diagnostics;
mod judges;
mod listen;
mod robustness;
mod samples;
mod settings;
mod stress;
mod verdicts;
mod watch;
mod workspace;
