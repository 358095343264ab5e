//! Puts a bundle on the clipboard of the machine that the user sits at.

use crate::judge::compiler::Submission;
use crate::system;
use crate::system::terminal;
use anyhow::{Result, anyhow, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::io::Write;
use std::process::Command;

pub fn copy(submission: &Submission) -> Result<()> {
    submission.warn_of_dbg();
    let text = &submission.bundle.text;
    let what = format!("{} ({})", submission.name, submission.summary());
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // With X11 forwarding, the desktop is the user's even over SSH.
    let desktop = if (is_set("SSH_CONNECTION") || is_set("SSH_TTY")) && !is_set("DISPLAY") {
        Err(anyhow!("this is an SSH session"))
    } else {
        system::copy_to_desktop(text)
    };
    let Err(reason) = desktop else {
        terminal::status("Copied", format_args!("{what} to the clipboard"));
        return Ok(());
    };
    if !(is_set("TMUX") && ask_tmux(text) || ask_terminal(text)) {
        bail!("cannot copy {what}: {reason}, and there is no terminal to ask");
    }
    terminal::status("Sent", format_args!("{what} to the terminal's clipboard"));
    terminal::diagnostic(format_args!(
        "That is because {reason}.\nCheck what you paste: a terminal without OSC 52 ignores the request."
    ));
    Ok(())
}

/// tmux drops a program's OSC 52 by default, but sends its own.
fn ask_tmux(text: &str) -> bool {
    let mut tmux = Command::new("tmux");
    system::feed(tmux.args(["load-buffer", "-w", "-"]), text).unwrap_or(false)
}

fn ask_terminal(text: &str) -> bool {
    let request = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    let terminal = std::fs::File::options().write(true).open(system::TERMINAL);
    terminal
        .and_then(|mut terminal| terminal.write_all(request.as_bytes()))
        .is_ok()
}
