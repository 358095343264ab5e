//! `[package.metadata.cargo-compete]`, and the `compete.toml` that says where the test suites are.

use super::link::Link;
use crate::system::files::text;
use crate::workspace::names::slug;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item};

const USUAL_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

/// A target that is a problem.
pub struct Listed {
    pub name: String,
    pub alias: String,
    pub is_example: bool,
    pub source: PathBuf,
    pub link: Link,
}

pub fn listed(manifest_path: &Path, manifest: &DocumentMut) -> Vec<Listed> {
    let manifest = manifest.as_item();
    let Some(metadata) = field(manifest, &["package", "metadata", "cargo-compete"]) else {
        return Vec::new();
    };
    let folder = manifest_path.parent().unwrap_or(manifest_path);
    let package = text_at(manifest, &["package", "name"]).unwrap_or_default();
    let (root, template) = suite_template(folder, metadata);
    let mut found = Vec::new();
    for kind in ["bin", "example"] {
        let entries = metadata.get(kind).and_then(Item::as_table_like);
        for (key, entry) in entries.into_iter().flat_map(|entries| entries.iter()) {
            // Older versions have the alias as the key, and the URL in a table.
            let name = text_at(entry, &["name"]).unwrap_or(key);
            let alias = text_at(entry, &["alias"]).unwrap_or(key);
            let url = text_at(entry, &["problem"]).or(text_at(entry, &["problem", "url"]));
            let suite = filled(&template, |variable| match variable {
                "manifest_dir" => folder.to_str().unwrap_or("."),
                "bin_name" => name,
                "contest" => package,
                _ => alias,
            });
            found.push(Listed {
                name: name.to_owned(),
                alias: alias.to_owned(),
                is_example: kind == "example",
                source: source_of(manifest, folder, kind, name),
                link: Link {
                    url: url.map(str::to_owned),
                    suite: root.join(suite),
                },
            });
        }
    }
    found
}

fn field<'a>(item: &'a Item, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(item, |item, key| item.get(key))
}

fn text_at<'a>(item: &'a Item, keys: &[&str]) -> Option<&'a str> {
    field(item, keys)?.as_str()
}

/// The path that the manifest gives, else the one that Cargo would find.
fn source_of(manifest: &Item, folder: &Path, kind: &str, name: &str) -> PathBuf {
    let mut targets = (0..).map_while(|index| manifest.get(kind)?.get(index));
    let target = targets.find(|target| text_at(target, &["name"]) == Some(name));
    if let Some(path) = target.and_then(|target| text_at(target, &["path"])) {
        return folder.join(path);
    }
    let usual = folder.join(if kind == "bin" { "src/bin" } else { "examples" });
    let plain = usual.join(format!("{name}.rs"));
    let is_main = text_at(manifest, &["package", "name"]) == Some(name);
    let main = is_main.then(|| folder.join("src/main.rs"));
    let mut others = [usual.join(name).join("main.rs")].into_iter().chain(main);
    others.find(|path| path.is_file()).unwrap_or(plain)
}

/// `test-suite`, and the folder that it is relative to.
fn suite_template(folder: &Path, metadata: &Item) -> (PathBuf, String) {
    let named = text_at(metadata, &["config"]).map(|path| folder.join(path));
    let above = folder.ancestors().map(|it| it.join("compete.toml"));
    let configured = || {
        let path = named.into_iter().chain(above).find(|path| path.is_file())?;
        let config: DocumentMut = text::read_unicode(&path).ok()?.parse().ok()?;
        let template = config.get("test-suite")?.as_str()?;
        Some((path.parent()?.to_owned(), template.to_owned()))
    };
    configured().unwrap_or_else(|| (folder.to_owned(), USUAL_SUITE.to_owned()))
}

/// As much of Liquid as paths use: `{{ variable }}` and `{{ variable | kebabcase }}`.
fn filled<'a>(template: &str, value_of: impl Fn(&str) -> &'a str) -> String {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (expression, rest) = piece.split_once("}}").unwrap_or((piece, ""));
        match expression.split_once('|') {
            Some((variable, _)) => text += &slug(value_of(variable.trim()), char::is_alphanumeric),
            None => text += value_of(expression.trim()),
        }
        text += rest;
    }
    text
}
