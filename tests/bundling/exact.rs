//! Exact shaking.
