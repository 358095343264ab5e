//! Runs rustc's migration lints, and remembers their answers.
