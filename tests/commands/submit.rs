//! `submit`.
