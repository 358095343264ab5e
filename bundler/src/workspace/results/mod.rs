//! The passes, submissions and best scores that are kept with a problem.
