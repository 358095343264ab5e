//! `run`: runs the bundle on the user's own input.

use super::Status;
use anyhow::Result;

/// Build the bundle and run it on stdin or a file
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<Status> {
    anyhow::bail!("not written yet")
}
