//! Credits the third-party crates in a bundle.

use crate::pipeline::crate_graph::Crate;

/// Line comments that credit the inlined `crates`, ending in a newline unless empty.
pub fn credits(_crates: &[&Crate], _full_licenses: bool) -> String {
    String::new()
}
