//! Bundles Cargo packages, compiles each bundle alone with rustc, and checks what it prints.

mod build_scripts;
mod caching;
mod credits;
mod dependencies;
mod determinism;
mod differential;
mod editions;
mod judge_crates;
mod mutations;
mod other_std;
mod output;
mod package;
mod proc_macros;
mod refusals;
mod staleness;
mod tight;
mod toolchains;
