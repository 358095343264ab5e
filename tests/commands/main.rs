//! The commands, run as a contestant runs them. Signals and `sh` make these tests Unix's.
#![cfg(unix)]

mod add;
mod bundle;
mod checkers;
mod clipboard;
mod comparison;
mod contest;
mod diagnostics;
mod edits;
mod fitting;
mod judges;
#[cfg(target_os = "linux")]
mod killing;
mod listen;
mod projects;
mod released;
mod results;
mod robustness;
mod run;
mod samples;
mod scoring;
mod settings;
mod status;
mod stress;
mod submit;
mod update;
mod verdicts;
mod watch;
mod workspace;
