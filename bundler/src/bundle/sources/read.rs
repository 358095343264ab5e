//! Reads source files from disk.

use crate::bundle::limits;
use crate::toolchain::Fault;
use anyhow::{Result, anyhow, bail};
use std::path::Path;

/// Reads a file that is small enough to bundle.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        bail!("it is not a regular file");
    }
    if metadata.len() > limits::FILE_BYTES {
        let error = anyhow!(
            "it is larger than the limit of {} MiB",
            limits::FILE_BYTES >> 20
        );
        return Err(Fault::Limit.mark(error));
    }
    Ok(std::fs::read(path)?)
}

pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read(path)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("line {line} is not UTF-8; save the file as UTF-8")
    })
}
