//! Random programs print the same from Cargo's build and from their bundles.
//! `LADDER_SEEDS=100..150` tries other programs.

mod drops;
mod grammar;
mod library;
mod seeds;
mod snippets;
