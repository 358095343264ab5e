//! Series, polynomials and recurrences, against their definitions.

mod cases;
mod constraints;
mod naive;
mod operators;
mod polynomials;
mod power_series;
mod recurrences;
