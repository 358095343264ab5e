//! Reading what people saved, and writing so that nothing is lost.

pub mod atomic;
pub mod generated;
