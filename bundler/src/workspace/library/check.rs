//! Has Cargo check a new library before it replaces the old one.

use crate::system::files::{scratch_folder, text};
use crate::system::terminal::shown;
use crate::toolchain::output_of;
use anyhow::{Context, Result, bail};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::DiagnosticLevel;
use std::path::Path;
use std::process::Command;
use toml_edit::{DocumentMut, Value};

/// rustc's errors in the code of `staged`, as if that were in `library`. Any other failure is the
/// machine's, and is an `Err`. `root` is the workspace, whose toolchain and lock file apply.
pub fn compile_errors(staged: &Path, library: &Path, root: &Path) -> Result<Option<String>> {
    let manifest: DocumentMut = text::read_unicode(&staged.join("Cargo.toml"))?.parse()?;
    let name = manifest
        .get("package")
        .and_then(|it| it.get("name")?.as_str());
    let name = name.context("the library's Cargo.toml has no package name")?;
    // Cargo refuses a package that is in a workspace's folder and no member, but not as a dependency.
    let user = scratch_folder()?;
    let staged_text = staged
        .to_str()
        .context("the library's path is not Unicode")?;
    let user_manifest = format!(
        "package = {{ name = 'ladder-update', edition = '2021' }}\nlib.path = 'unused.rs'\n\
         workspace.resolver = '3'\ndependencies.{}.path = {}\n",
        Value::from(name),
        Value::from(staged_text)
    );
    fs_err::write(user.path().join("Cargo.toml"), user_manifest)?;
    if root.join("Cargo.lock").is_file() {
        fs_err::copy(root.join("Cargo.lock"), user.path().join("Cargo.lock"))?;
    }
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["check", "--quiet", "--color=never", "--package", name]);
    cargo.arg("--message-format=json-diagnostic-short");
    cargo
        .arg("--manifest-path")
        .arg(user.path().join("Cargo.toml"));
    cargo.arg("--target-dir").arg(user.path().join("target"));
    let output = output_of(cargo.current_dir(root))?;
    if output.status.success() {
        return Ok(None);
    }

    let (mut in_code, mut elsewhere) = (String::new(), String::new());
    for message in Message::parse_stream(&output.stdout[..]).flatten() {
        if let Message::CompilerMessage(it) = message
            && it.message.level == DiagnosticLevel::Error
        {
            let is_in_code = it.target.src_path.starts_with(staged) && !it.message.spans.is_empty();
            let errors = if is_in_code {
                &mut in_code
            } else {
                &mut elsewhere
            };
            errors.extend(it.message.rendered);
        }
    }
    let as_library = |text: String| text.replace(staged_text, &shown(library));
    if in_code.is_empty() {
        bail!(
            "{}",
            as_library(elsewhere + &String::from_utf8_lossy(&output.stderr))
        );
    }
    Ok(Some(as_library(in_code)))
}
