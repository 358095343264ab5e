//! Automatic fitting.
