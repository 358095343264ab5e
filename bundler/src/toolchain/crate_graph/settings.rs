//! Reads what `cargo metadata` leaves out: lints, profiles and compiler flags.

use crate::toolchain::configuration::read_toml;
use semver::Version;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use toml_edit::{Document, Item};

/// Profile settings that change behaviour, with the value that every judge builds with.
const PROFILE_SETTINGS: [(&str, &str); 3] = [
    ("overflow-checks", "false"),
    ("debug-assertions", "false"),
    ("panic", "unwind"),
];

fn at<'a>(item: &'a Item, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(item, |item, key| item.get(key))
}

fn entries(item: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    (item.and_then(Item::as_table_like).into_iter()).flat_map(|table| table.iter())
}

/// The value at `keys` in a manifest, or in its workspace's if it says `workspace = true`.
fn inherited(manifest_path: &Path, keys: &[&str]) -> Option<Item> {
    let own = at(read_toml(manifest_path)?.as_item(), keys)?.clone();
    if own.get("workspace").and_then(Item::as_bool) != Some(true) {
        return Some(own);
    }
    manifest_path.ancestors().skip(1).find_map(|folder| {
        at(
            read_toml(&folder.join("Cargo.toml"))?.get("workspace")?,
            keys,
        )
        .cloned()
    })
}

pub fn allowed_lints(manifest_path: &Path) -> Vec<String> {
    let lints = inherited(manifest_path, &["lints"]);
    entries(lints.as_ref().and_then(|lints| lints.get("rust")))
        .filter(|(_, lint)| lint.get("level").unwrap_or(lint).as_str() == Some("allow"))
        .map(|(name, _)| name.replace('-', "_"))
        .collect()
}

/// `cargo metadata` pads `1.75` to `1.75.0`, but `env!` sees the former.
pub fn rust_version_as_written(manifest_path: &Path, padded: &Version) -> String {
    let written = inherited(manifest_path, &["package", "rust-version"]);
    (written.as_ref().and_then(Item::as_str)).map_or_else(|| padded.to_string(), str::to_owned)
}

pub fn release_profile(manifest_path: &Path) -> Option<String> {
    Some(at(read_toml(manifest_path)?.as_item(), &["profile", "release"])?.to_string())
}

/// The keys under `[profile.release.package]`.
pub fn overridden_packages(manifest_path: &Path) -> Vec<String> {
    let document = read_toml(manifest_path);
    let table =
        (document.as_ref()).and_then(|it| at(it.as_item(), &["profile", "release", "package"]));
    entries(table).map(|(key, _)| key.to_owned()).collect()
}

/// The first line of a manifest that sets `key`, else 1.
pub fn line_of(manifest_path: &Path, key: &str) -> usize {
    let text = std::fs::read_to_string(manifest_path).unwrap_or_default();
    let sets_key = |line: &str| line.split(['=', '.']).next().map(str::trim) == Some(key);
    text.lines().position(sets_key).unwrap_or(0) + 1
}

/// Warns of each setting that changes how the program behaves but cannot go into a source file.
pub fn warnings(
    workspace_manifest: &Path,
    configuration: impl Iterator<Item = PathBuf>,
) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn = |path: &Path, line: usize, setting: String| {
        let warning = format!(
            "{}:{line}: a bundle cannot carry {setting}: the judge builds without it",
            path.display()
        );
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    };
    for path in configuration.chain([workspace_manifest.to_owned()]) {
        let Some(document) = read_toml(&path) else {
            continue;
        };
        for (item, setting) in settings_in(&document) {
            let start = item.span().map_or(0, |span| span.start);
            warn(
                &path,
                document.raw()[..start].matches('\n').count() + 1,
                setting,
            );
        }
    }
    for setting in settings_in_environment() {
        warn(workspace_manifest, 1, setting);
    }
    warnings
}

fn settings_in(document: &Document<String>) -> Vec<(&Item, String)> {
    let mut found = Vec::new();
    let release = at(document.as_item(), &["profile", "release"]);
    let overrides = entries(release.and_then(|release| release.get("package")));
    for profile in release.into_iter().chain(overrides.map(|(_, item)| item)) {
        for (name, usual) in PROFILE_SETTINGS {
            let Some(item) = profile.get(name) else {
                continue;
            };
            let value = &document.raw()[item.span().unwrap_or_default()];
            if value.trim_matches(['"', '\'']) != usual {
                found.push((item, format!("`{name} = {value}` from the release profile")));
            }
        }
    }
    let targets = entries(document.get("target")).map(|(_, item)| item);
    let tables = document.get("build").into_iter().chain(targets);
    for item in tables.filter_map(|table| table.get("rustflags")) {
        let words = item
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|word| word.as_str());
        let flags = words.chain(item.as_str()).collect::<Vec<_>>().join(" ");
        found.extend(notable_flags(&flags).map(|flag| (item, format!("`{flag}` from rustflags"))));
    }
    found
}

fn settings_in_environment() -> Vec<String> {
    let mut found = Vec::new();
    let variables = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let holds_flags =
        |it: &String| it == "RUSTFLAGS" || it.starts_with("CARGO_") && it.ends_with("_RUSTFLAGS");
    for variable in variables.filter(holds_flags).collect::<BTreeSet<_>>() {
        let flags = std::env::var(&variable)
            .unwrap_or_default()
            .replace('\x1f', " ");
        found.extend(notable_flags(&flags).map(|flag| format!("`{flag}` from {variable}")));
    }
    for (name, usual) in PROFILE_SETTINGS {
        let variable = format!(
            "CARGO_PROFILE_RELEASE_{}",
            name.to_uppercase().replace('-', "_")
        );
        if let Some(value) = std::env::var(&variable).ok().filter(|value| value != usual) {
            found.push(format!("`{variable}={value}`"));
        }
    }
    found
}

fn notable_flags(flags: &str) -> impl Iterator<Item = String> {
    let mut words = flags.split_whitespace();
    std::iter::from_fn(move || {
        loop {
            let word = words.next()?;
            if word == "--cfg" {
                return Some(format!("--cfg {}", words.next()?));
            }
            let option = word
                .trim_start_matches("-C")
                .trim_start_matches("--codegen=");
            let option = option.replace('_', "-");
            let (name, value) = option.split_once('=').unwrap_or((&option, "yes"));
            let is_setting = PROFILE_SETTINGS.iter().any(|&(setting, _)| setting == name);
            let is_usual = matches!(value, "n" | "no" | "off" | "false" | "unwind");
            // These decide `cfg(target_feature)`, and which instructions the program may use.
            let is_for_processor = matches!(name, "target-cpu" | "target-feature")
                && !matches!(value, "generic" | "x86-64" | "+crt-static" | "-crt-static");
            if name == "--cfg" || is_for_processor || is_setting && !is_usual {
                return Some(word.to_owned());
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_settings_that_change_behaviour_are_reported() {
        let text = r#"
            build.rustflags = ["-C", "target-cpu=native", "--cfg", "local", "-Cpanic=unwind"]
            target.'cfg(unix)'.rustflags = "-C overflow-checks --cfg=a -Cdebug-assertions=off"
            [profile.dev]
            panic = "abort"
            [profile.release]
            lto = true
            debug-assertions = false
            panic = "abort"
            package.a = { overflow-checks = true }
        "#;
        let document = Document::parse(text.to_owned()).unwrap();
        let found: Vec<_> = settings_in(&document).into_iter().map(|it| it.1).collect();
        let expected = [
            "`panic = \"abort\"` from the release profile",
            "`overflow-checks = true` from the release profile",
            "`target-cpu=native` from rustflags",
            "`--cfg local` from rustflags",
            "`overflow-checks` from rustflags",
            "`--cfg=a` from rustflags",
        ];
        assert_eq!(found, expected);
    }
}
