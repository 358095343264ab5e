//! Finds causes of a failure that the run itself does not show.

mod printing;
mod thread_stack;

pub use printing::mixed_printing;
pub use thread_stack::{overflowed_thread, with_stack_probe};
