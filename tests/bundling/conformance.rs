//! Moved to `tests/fixtures.rs`.
