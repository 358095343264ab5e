//! Algorithms for programming contests.
