//! Starts Cargo and rustc. With `-v`, each command is shown, and its time.

use super::fault::in_setup;
use anyhow::{Context, Result, bail};
use std::process::{Command, Output, Stdio};
use std::time::Instant;

/// Calls `run`, which starts `command` and waits for it.
pub fn logged<T>(
    command: &mut Command,
    run: impl FnOnce(&mut Command) -> std::io::Result<T>,
) -> Result<T> {
    let program = command.get_program().display().to_string();
    let arguments: Vec<_> = command.get_args().map(|it| it.to_string_lossy()).collect();
    log::debug!("running {program} {}", arguments.join(" "));
    let started = Instant::now();
    let result = run(command);
    log::debug!("{program} took {} ms", started.elapsed().as_millis());
    result
        .with_context(|| format!("cannot run {program}: is it installed and on the PATH?"))
        .map_err(in_setup)
}

pub fn output_of(command: &mut Command) -> Result<Output> {
    logged(command.stdin(Stdio::null()), Command::output)
}

pub fn stdout_of(command: &mut Command) -> Result<String> {
    let output = output_of(command)?;
    if !output.status.success() {
        bail!("{}", complaint(command, &output));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// What a failed program said, without its progress lines.
pub fn complaint(command: &Command, output: &Output) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr);
    let lines = stderr.lines().skip_while(|line| !line.starts_with("error"));
    let error = lines.collect::<Vec<_>>().join("\n");
    match error.strip_prefix("error: ").unwrap_or(&error).trim_end() {
        "" => {
            let program = command.get_program().to_string_lossy();
            format!("`{program}` failed ({}) {}", output.status, stderr.trim())
        }
        error => error.to_owned(),
    }
}
