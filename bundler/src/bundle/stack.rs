//! Parsing recurses, so it gets a stack that fits any input within the limits.

use super::limits;
use crate::toolchain::Fault;
use anyhow::{Context, Result};
use std::thread;

pub fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let running = (thread::Builder::new().stack_size(limits::STACK_BYTES))
            .spawn_scoped(scope, work)
            .context("cannot start a thread for bundling")
            .map_err(|error| Fault::Setup.mark(error))?;
        (running.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
