//! Reads `cargo tree`. Unlike `cargo metadata`, it gives the features and edges of the real build.

use super::query::Selection;
use crate::toolchain::installation::Toolchain;
use crate::toolchain::process::stdout_of;
use anyhow::{Context, Result, anyhow};
use cargo_metadata::{DependencyKind, Metadata, Package, PackageId, Target};
use std::collections::{BTreeMap, BTreeSet};

/// A package is built once for the program and once for procedural macros, with its own features.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit {
    pub package: PackageId,
    pub is_for_macros: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// A `cfg` predicate, if it comes from the tree of another platform.
    pub platforms: Option<String>,
    pub features: BTreeSet<String>,
    /// By the name that the code uses.
    pub dependencies: BTreeMap<String, Unit>,
    /// Those of `dependencies` that the package's library cannot use.
    pub dev_only: BTreeSet<String>,
}

#[derive(Debug)]
pub struct Tree {
    pub root: Unit,
    pub nodes: BTreeMap<Unit, Node>,
    pub packages: BTreeMap<PackageId, Package>,
}

pub fn metadata(cargo: &mut std::process::Command, platform: &str) -> Result<Metadata> {
    cargo.args(["--format-version=1", "--filter-platform", platform]);
    serde_json::from_str(&stdout_even_offline(cargo)?).context("could not read `cargo metadata`")
}

/// Makes do with the sources at hand when the registry is out of reach.
fn stdout_even_offline(cargo: &mut std::process::Command) -> Result<String> {
    stdout_of(cargo).or_else(|error| {
        stdout_of(cargo.arg("--offline")).map_err(|offline| {
            let advice =
                "Run `cargo fetch` once when online: Cargo wants the dev-dependencies too.";
            match offline.to_string().contains("failed to download") {
                true => anyhow!("{error}\n{advice}"),
                false => error,
            }
        })
    })
}

pub fn local_packages(metadata: &Metadata) -> impl Iterator<Item = &Package> {
    metadata.packages.iter().filter(|it| it.source.is_none())
}

pub fn is_proc_macro(package: &Package) -> bool {
    package.targets.iter().any(Target::is_proc_macro)
}

pub fn has_build_script(package: &Package) -> bool {
    package.targets.iter().any(Target::is_custom_build)
}

/// How to name a package after `--package`.
pub fn specification(package: &Package) -> String {
    // Before Cargo 1.77, an id had spaces and was no specification.
    if package.id.repr.contains(' ') {
        format!("{}@{}", package.name, package.version)
    } else {
        package.id.repr.clone()
    }
}

impl Tree {
    pub fn load(
        toolchain: &Toolchain,
        metadata: &Metadata,
        root: &Package,
        selection: &Selection,
        platform: &str,
    ) -> Result<Self> {
        let mut cargo = toolchain.cargo("tree", root.manifest_path.as_ref());
        cargo.args(["--edges=normal", "--prefix=depth", "--format=|{p}|{f}"]);
        cargo.args(selection.has_dev_dependencies.then_some("--edges=dev"));
        cargo.args(["--target", platform, "--package", &specification(root)]);
        cargo.args(selection.feature_arguments());
        let text = stdout_even_offline(&mut cargo)?;
        Self::parse(&text, metadata, root).context("could not read `cargo tree`")
    }

    fn parse(text: &str, metadata: &Metadata, root: &Package) -> Option<Self> {
        let packages = metadata.packages.iter();
        let resolved = metadata.resolve.as_ref()?.nodes.iter();
        let edges: BTreeMap<_, _> = resolved.map(|node| (&node.id, &node.deps)).collect();
        let mut tree = Self {
            root: Unit {
                package: root.id.clone(),
                is_for_macros: false,
            },
            nodes: BTreeMap::new(),
            packages: packages.map(|it| (it.id.clone(), it.clone())).collect(),
        };
        let mut ancestors: Vec<Unit> = Vec::new();
        for line in text.lines().take_while(|line| !line.is_empty()) {
            let (depth, rest) = line.trim_end_matches(" (*)").split_once('|')?;
            let (label, features) = rest.rsplit_once('|')?;
            ancestors.truncate(depth.parse().ok()?);
            let mut unit = tree.root.clone();
            if let Some(parent) = ancestors.last() {
                let candidates = edges.get(&parent.package)?.iter();
                let (_, edge) = candidates
                    .filter_map(|edge| {
                        Some((likeness(tree.packages.get(&edge.pkg)?, label)?, edge))
                    })
                    .max_by_key(|&(likeness, _)| likeness)?;
                let is_macro = is_proc_macro(&tree.packages[&edge.pkg]);
                unit = Unit {
                    package: edge.pkg.clone(),
                    is_for_macros: parent.is_for_macros || is_macro,
                };
                let above = tree.nodes.get_mut(parent)?;
                above.dependencies.insert(edge.name.clone(), unit.clone());
                if (edge.dep_kinds.iter()).all(|it| it.kind != DependencyKind::Normal) {
                    above.dev_only.insert(edge.name.clone());
                }
            }
            let features = features.split_terminator(',').map(str::to_owned);
            tree.nodes.entry(unit.clone()).or_default().features = features.collect();
            ancestors.push(unit);
        }
        tree.nodes.contains_key(&tree.root).then_some(tree)
    }

    pub fn package(&self, unit: &Unit) -> &Package {
        &self.packages[&unit.package]
    }

    /// `unit` and every unit below it.
    pub fn closure<'a>(&'a self, unit: &'a Unit) -> BTreeSet<&'a Unit> {
        let mut found = BTreeSet::new();
        let mut pending = vec![unit];
        while let Some(unit) = pending.pop() {
            if found.insert(unit) {
                pending.extend(self.nodes[unit].dependencies.values());
            }
        }
        found
    }
}

/// `None` if `label` has another name or version; else whether it also shows the package's origin.
fn likeness(package: &Package, label: &str) -> Option<bool> {
    let rest = label.strip_prefix(&format!("{} v{}", package.name, package.version))?;
    let origin = rest.trim_start_matches(" (proc-macro)");
    let is_same_origin = match &package.source {
        None => origin == format!(" ({})", package.manifest_path.parent()?),
        Some(source) if source.is_crates_io() => origin.is_empty(),
        Some(source) => {
            let address = origin.trim_start_matches(" (").trim_end_matches(')');
            !address.is_empty() && source.repr.contains(address)
        }
    };
    (rest.is_empty() || rest.starts_with(' ')).then_some(is_same_origin)
}
