//! `submit`: tests a solution and hands it in.

use super::Status;
use anyhow::Result;

/// Test a solution and hand it in
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<Status> {
    anyhow::bail!("not written yet")
}
