//! Adds the dependencies that only a judge's platform has, since target cfgs stay open in a bundle.

use super::query::Selection;
use super::settings::line_of;
use super::tree::{self, Node, Tree, Unit, has_build_script, is_proc_macro};
use crate::toolchain::installation::Toolchain;
use anyhow::Result;
use cargo_metadata::DependencyKind;
use std::collections::BTreeMap;

const USUAL_PLATFORMS: [&str; 2] = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc"];

pub fn is_usual_platform(triple: &str) -> bool {
    USUAL_PLATFORMS.contains(&triple)
}

/// Returns warnings, by the platform that they concern.
pub fn add_judge_platforms(
    tree: &mut Tree,
    toolchain: &Toolchain,
    selection: &Selection,
) -> BTreeMap<String, Vec<String>> {
    let mut all_warnings: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let units = tree.nodes.keys().filter(|unit| !unit.is_for_macros);
    let depends_on_platform = units
        .flat_map(|unit| &tree.package(unit).dependencies)
        .filter(|it| selection.has_dev_dependencies || it.kind == DependencyKind::Normal)
        .any(|it| it.target.is_some());
    if !depends_on_platform {
        return all_warnings;
    }
    let platforms = USUAL_PLATFORMS
        .into_iter()
        .chain(selection.platform.as_deref());
    for platform in platforms.filter(|&it| it != toolchain.host) {
        let warnings = all_warnings.entry(platform.to_owned()).or_default();
        match load(tree, toolchain, selection, platform) {
            Ok(other) => merge(tree, &other, platform, warnings),
            Err(_) => warnings.push(format!(
                "{}:1: Cargo lacks the sources of the dependencies for {platform}; \
                 for such a judge, run `cargo fetch` when online",
                tree.package(&tree.root).manifest_path
            )),
        }
    }
    all_warnings
}

fn load(tree: &Tree, toolchain: &Toolchain, selection: &Selection, platform: &str) -> Result<Tree> {
    let root = tree.package(&tree.root);
    let mut cargo = toolchain.cargo("metadata", root.manifest_path.as_ref());
    cargo.args(selection.feature_arguments());
    // These sources are optional, so they are not worth a wait when offline.
    cargo
        .env("CARGO_NET_RETRY", "0")
        .env("CARGO_HTTP_TIMEOUT", "5");
    let metadata = tree::metadata(&mut cargo, platform)?;
    Tree::load(toolchain, &metadata, root, selection, platform)
}

fn merge(tree: &mut Tree, other: &Tree, platform: &str, warnings: &mut Vec<String>) {
    let shared = other.nodes.iter();
    let shared = shared.filter(|(unit, _)| !unit.is_for_macros && tree.nodes.contains_key(unit));
    for (unit, node) in shared.collect::<Vec<_>>() {
        let package = other.package(unit);
        let mut warn = |key: &str, message: String| {
            if package.source.is_none() {
                let line = line_of(package.manifest_path.as_ref(), key);
                warnings.push(format!("{}:{line}: {message}", package.manifest_path));
            }
        };
        let features = &tree.nodes[unit].features;
        if let Some(feature) = node.features.symmetric_difference(features).next() {
            let message = format!(
                "on {platform} the feature `{feature}` is set differently; \
                 the bundle has the features of this machine"
            );
            warn(feature, message);
        }
        for (name, dependency) in &node.dependencies {
            if tree.nodes[unit].dependencies.contains_key(name) {
                continue;
            }
            let mut added = other.closure(dependency);
            added.retain(|unit| !tree.nodes.contains_key(unit));
            if added.iter().any(|unit| runs_at_build_time(other, unit)) {
                // It cannot be built here. Code that needs it on the judge is refused.
                continue;
            }
            for unit in added {
                let node = Node {
                    platforms: Some(family_of(platform).to_owned()),
                    ..other.nodes[unit].clone()
                };
                tree.nodes.insert(unit.clone(), node);
                (tree.packages).insert(unit.package.clone(), other.package(unit).clone());
            }
            if let Some(node) = tree.nodes.get_mut(unit) {
                node.dependencies.insert(name.clone(), dependency.clone());
            }
        }
    }
}

/// A `cfg` predicate that holds on `platform`.
fn family_of(platform: &str) -> &'static str {
    if platform.contains("-windows") {
        "windows"
    } else {
        "not(windows)"
    }
}

fn runs_at_build_time(tree: &Tree, unit: &Unit) -> bool {
    let package = tree.package(unit);
    has_build_script(package) || is_proc_macro(package)
}
