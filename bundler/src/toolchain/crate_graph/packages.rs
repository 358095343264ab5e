//! Describes the packages of a dependency tree as crates.

use super::crates::{CargoFacts, Crate, CrateId, Demand};
use super::settings;
use super::tree::{Tree, Unit, has_build_script, specification};
use crate::toolchain::cache::{self, Key};
use crate::toolchain::edition::edition_of;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Package, Target};
use semver::Version;
use std::collections::BTreeMap;

fn library_of(package: &Package) -> Option<&Target> {
    let mut targets = package.targets.iter();
    targets.find(|it| it.is_lib() || it.is_rlib() || it.is_dylib() || it.is_proc_macro())
}

/// The first crate stands for any program of the root package. Procedural macros are leaves.
pub fn crates_of(tree: &Tree, toolchain: Key) -> Result<Vec<Crate>> {
    let root = tree.package(&tree.root);
    let mut units = vec![&tree.root];
    let mut crates = vec![describe(tree, &tree.root, None, toolchain)?];
    let mut ids = BTreeMap::new();
    if let Some(library) = library_of(root) {
        let library = describe(tree, &tree.root, Some(library), toolchain)?;
        let binary = &mut crates[0];
        binary.dependencies.insert(library.name.clone(), CrateId(1));
        ids.insert(&tree.root, CrateId(1));
        units.push(&tree.root);
        crates.push(library);
    }
    let mut next = 0;
    while let Some(&unit) = units.get(next) {
        let (node, is_leaf) = (&tree.nodes[unit], crates[next].is_proc_macro);
        let is_usable = |name: &String| !is_leaf && (next == 0 || !node.dev_only.contains(name));
        for (name, dependency) in node.dependencies.iter().filter(|it| is_usable(it.0)) {
            let Some(library) = library_of(tree.package(dependency)) else {
                continue;
            };
            let id = *ids.entry(dependency).or_insert(CrateId(crates.len()));
            if id.0 == crates.len() {
                crates.push(describe(tree, dependency, Some(library), toolchain)?);
                units.push(dependency);
            }
            crates[next].dependencies.insert(name.clone(), id);
        }
        next += 1;
    }
    Ok(crates)
}

fn describe(tree: &Tree, unit: &Unit, library: Option<&Target>, toolchain: Key) -> Result<Crate> {
    let (package, node) = (tree.package(unit), &tree.nodes[unit]);
    let name = library.map_or(String::new(), |it| it.name.replace('-', "_"));
    let ours = &package.metadata["ladder"];
    let below = tree.closure(unit).into_iter().map(|unit| {
        let node = &tree.nodes[unit];
        let names: Vec<_> = node.dependencies.keys().collect();
        let package = tree.package(unit);
        (
            &package.id,
            &package.manifest_path,
            package.edition,
            &node.features,
            names,
        )
    });
    let externs = (node.dependencies.iter()).filter(|(name, _)| !node.dev_only.contains(*name));
    let externs = externs.map(|(name, unit)| (name.clone(), unit.package.repr.clone()));
    let in_manifest = || package.manifest_path.to_string();
    let mut env = variables(package);
    env.insert("CARGO_CRATE_NAME".into(), name.clone());
    if *unit == tree.root {
        env.insert("CARGO_PRIMARY_PACKAGE".into(), "1".into());
    }
    let identity = cache::key(&(toolchain, &name, &package.id, below.collect::<Vec<_>>()));
    let edition = library.map_or(package.edition, |it| it.edition);
    let edition = edition_of(edition).with_context(in_manifest)?;
    Ok(Crate {
        name,
        package: package.name.to_string(),
        version: package.version.clone(),
        root_file: library
            .map(|it| it.src_path.clone().into())
            .unwrap_or_default(),
        is_local: package.source.is_none(),
        is_proc_macro: library.is_some_and(Target::is_proc_macro),
        features: node.features.clone(),
        feature_rust_versions: feature_rust_versions(&ours["feature-rust-version"])
            .with_context(in_manifest)?,
        speed_ups: speed_ups(&ours["speed-ups"], package).with_context(in_manifest)?,
        platforms: node.platforms.clone(),
        env,
        allowed_lints: settings::allowed_lints(package.manifest_path.as_ref()),
        cargo: CargoFacts {
            id: package.id.repr.clone(),
            specification: specification(package),
            is_from_registry: (package.source.as_ref())
                .is_some_and(|it| !it.repr.starts_with("git+")),
            has_build_script: has_build_script(package),
            has_local_code: (tree.closure(unit).iter()).any(|it| tree.package(it).source.is_none()),
            feature_table: package.features.clone(),
            demands: demands(package),
            externs: externs.collect(),
        },
        ..Crate::plain(package.manifest_path.clone().into(), edition, identity)
    })
}

fn demands(package: &Package) -> Vec<Demand> {
    let mut demands = Vec::new();
    for dependency in (package.dependencies.iter()).filter(|it| it.kind == DependencyKind::Normal) {
        let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
        let mut declared: Vec<&str> = dependency.features.iter().map(String::as_str).collect();
        // The empty name stands for the crate itself, which has demands of its own.
        declared.push(if dependency.uses_default_features {
            "default"
        } else {
            ""
        });
        let mut add = |when: Option<&String>, features: &[&str]| {
            demands.extend(features.iter().map(|&feature| Demand {
                when: when.cloned(),
                package: dependency.name.clone(),
                feature: feature.to_owned(),
            }));
        };
        if !dependency.optional {
            add(None, &declared);
        }
        for (own, entries) in &package.features {
            for entry in entries {
                let (name, feature) = entry.split_once('/').unwrap_or((entry, ""));
                if name.trim_start_matches("dep:") == key {
                    add(Some(own), &declared);
                }
                if name.trim_end_matches('?') == key {
                    add(Some(own), &[feature]);
                }
            }
        }
    }
    demands
}

fn speed_ups(list: &serde_json::Value, package: &Package) -> Result<Vec<String>> {
    let names: Option<Vec<String>> =
        serde_json::from_value(list.clone()).ok().with_context(|| {
            format!("`speed-ups` is {list}, not a list of features like [\"simd\"]")
        })?;
    let names = names.unwrap_or_default();
    for (index, name) in names.iter().enumerate() {
        ensure!(
            package.features.contains_key(name),
            "`speed-ups` names `{name}`, which is not in [features]"
        );
        ensure!(
            !names[..index].contains(name),
            "`speed-ups` names `{name}` twice"
        );
    }
    Ok(names)
}

fn feature_rust_versions(table: &serde_json::Value) -> Result<BTreeMap<String, Version>> {
    let entries = table.as_object().into_iter().flatten();
    entries
        .map(|(feature, value)| {
            let text = value.as_str().unwrap_or_default();
            let version = Version::parse(text).or_else(|_| Version::parse(&format!("{text}.0")));
            let version = version.ok().with_context(|| {
                format!("`feature-rust-version.{feature}` is {value}, not a version like \"1.89\"")
            })?;
            Ok((feature.clone(), version))
        })
        .collect()
}

/// What Cargo sets for `env!` in every crate of a package.
fn variables(package: &Package) -> BTreeMap<String, String> {
    fn text(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let version = &package.version;
    let manifest_path = &package.manifest_path;
    let rust_version = (package.rust_version.as_ref())
        .map(|version| settings::rust_version_as_written(manifest_path.as_ref(), version));
    [
        ("MANIFEST_DIR", text(manifest_path.parent())),
        ("MANIFEST_PATH", manifest_path.to_string()),
        ("PKG_NAME", package.name.to_string()),
        ("PKG_VERSION", version.to_string()),
        ("PKG_VERSION_MAJOR", version.major.to_string()),
        ("PKG_VERSION_MINOR", version.minor.to_string()),
        ("PKG_VERSION_PATCH", version.patch.to_string()),
        ("PKG_VERSION_PRE", version.pre.to_string()),
        ("PKG_AUTHORS", package.authors.join(":")),
        ("PKG_DESCRIPTION", text(package.description.as_ref())),
        ("PKG_HOMEPAGE", text(package.homepage.as_ref())),
        ("PKG_REPOSITORY", text(package.repository.as_ref())),
        ("PKG_LICENSE", text(package.license.as_ref())),
        ("PKG_LICENSE_FILE", text(package.license_file.as_ref())),
        ("PKG_README", text(package.readme.as_ref())),
        ("PKG_RUST_VERSION", text(rust_version)),
    ]
    .into_iter()
    .map(|(name, value)| (format!("CARGO_{name}"), value))
    .collect()
}
