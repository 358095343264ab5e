//! Asks rustc which functions a program instantiates.
