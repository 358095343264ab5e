//! Formal power series.
