//! Bundles Cargo packages, compiles each bundle alone with rustc, and checks what it prints.

mod build_scripts;
mod caching;
mod credits;
mod dependencies;
mod differential;
mod editions;
mod exact;
mod mutations;
mod output;
mod package;
mod proc_macros;
mod refusals;
mod staleness;
