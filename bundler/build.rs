//! Embeds the library's sources, which `init` and `update` copy into a workspace.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    // `cargo package` follows these links. A checkout without symbolic links has the library beside us.
    let (sources, manifest) = match package.join("assets/library/src") {
        linked if linked.is_dir() => (linked, package.join("assets/library/manifest.toml")),
        _ => (
            package.join("../library/src"),
            package.join("../library/Cargo.toml"),
        ),
    };
    println!("cargo::rerun-if-changed={}", sources.display());
    println!("cargo::rerun-if-changed={}", manifest.display());

    // The texts themselves, not their paths: a build may be reused after its sources have moved.
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&sources).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && !entry.file_name().to_string_lossy().starts_with('.') {
            let name = entry
                .path()
                .strip_prefix(&sources)?
                .to_string_lossy()
                .replace('\\', "/");
            files.push((name, fs::read_to_string(entry.path())?));
        }
    }
    let manifest = fs::read_to_string(manifest)?;
    let code = format!(
        "const LIBRARY_MANIFEST: &str = {manifest:?};\nconst LIBRARY_SOURCES: &[(&str, &str)] = &{files:?};\n"
    );
    Ok(fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("library.rs"),
        code,
    )?)
}
