//! Against naive versions.
