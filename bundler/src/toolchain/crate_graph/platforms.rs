//! Adds the dependencies that only a judge's platform has, since target cfgs stay open in a bundle.

use super::packages::{has_build_script, is_proc_macro};
use super::settings::line_of;
use super::toolchain::Toolchain;
use super::tree::{self, Node, Tree, Unit};
use anyhow::Result;
use cargo_metadata::DependencyKind;

const JUDGE_PLATFORMS: [&str; 2] = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc"];

/// Returns warnings.
pub fn add_judge_platforms(
    tree: &mut Tree,
    toolchain: &Toolchain,
    features: &[String],
) -> Vec<String> {
    let mut warnings = Vec::new();
    let units = tree.nodes.keys().filter(|unit| !unit.is_for_macros);
    let depends_on_platform = units
        .flat_map(|unit| &tree.package(unit).dependencies)
        .any(|it| it.kind == DependencyKind::Normal && it.target.is_some());
    for platform in JUDGE_PLATFORMS {
        if depends_on_platform && platform != toolchain.host {
            match load(tree, toolchain, features, platform) {
                Ok(other) => merge(tree, &other, platform, &mut warnings),
                Err(_) => warnings.push(format!(
                    "{}:1: Cargo lacks the sources of the dependencies for {platform}; \
                     for such a judge, run `cargo fetch` when online",
                    tree.package(&tree.root).manifest_path
                )),
            }
        }
    }
    warnings
}

fn load(tree: &Tree, toolchain: &Toolchain, features: &[String], platform: &str) -> Result<Tree> {
    let root = tree.package(&tree.root);
    let mut cargo = toolchain.cargo("metadata", root.manifest_path.as_ref());
    cargo.args(features.iter().map(|name| format!("--features={name}")));
    // These sources are optional, so they are not worth a wait when offline.
    cargo
        .env("CARGO_NET_RETRY", "0")
        .env("CARGO_HTTP_TIMEOUT", "5");
    let metadata = tree::metadata(&mut cargo, platform)?;
    Tree::load(toolchain, &metadata, root, features, platform)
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
                let message = format!(
                    "`{name}` is needed only on {platform} and cannot be built here; \
                     code that uses it will not compile on such a judge"
                );
                warn(&other.package(dependency).name, message);
                continue;
            }
            for unit in added {
                let node = Node {
                    is_foreign: true,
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

fn runs_at_build_time(tree: &Tree, unit: &Unit) -> bool {
    let package = tree.package(unit);
    has_build_script(package) || is_proc_macro(package)
}
