//! Transforms that other algorithms build on.
