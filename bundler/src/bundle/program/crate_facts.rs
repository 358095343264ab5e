//! A crate, and the crates that it can name.

use super::ids::ItemId;
use crate::bundle::sources::{Name, Span};
use crate::toolchain::crate_graph::CrateId;
use rustc_hash::FxHashMap;

/// What is known of one crate.
#[derive(Default)]
pub struct CrateFacts {
    /// `None` for a crate that nothing names.
    pub root: Option<ItemId>,
    pub extern_prelude: FxHashMap<Name, Extern>,
    /// Each `#[macro_use] extern crate`, with the names that it lists, if any.
    pub macro_use: Vec<(Extern, Vec<Name>)>,
    /// The value, and its literal.
    pub recursion_limit: Option<(usize, Span)>,
    pub is_no_std: bool,
    /// Those in its `#![feature(…)]`.
    pub unstable_features: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extern {
    Bundled(CrateId),
    /// The judge has it under this name.
    Provided(Name),
}
