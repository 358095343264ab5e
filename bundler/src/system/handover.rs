//! Hands a text to another program.

use std::io::{self, Write};
use std::process::{Command, Stdio};

/// Runs a program on `text`, and tells whether it took all of it and succeeded.
pub fn feed(command: &mut Command, text: &str) -> io::Result<bool> {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let stdin = child.stdin.take();
    let written = stdin.is_some_and(|mut stdin| stdin.write_all(text.as_bytes()).is_ok());
    Ok(child.wait()?.success() && written)
}

#[cfg(any(windows, target_os = "macos"))]
pub fn copy_to_desktop(text: &str) -> anyhow::Result<()> {
    Ok(arboard::Clipboard::new()?.set_text(text)?)
}
