//! The bundler's imports follow `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use support::repository;
use syn::visit::Visit;

/// From the bottom.
const ROOMS: [&str; 6] = [
    "system",
    "toolchain",
    "bundle",
    "workspace",
    "judge",
    "commands",
];

/// The parts of `bundle`, from the bottom. Its other files are above all of these.
const STAGES: [&str; 14] = [
    "limits", "request", "sources", "syntax", "expand", "editions", "program", "resolve",
    "collect", "shake", "rewrite", "emit", "tight", "hazards",
];

type Words = Vec<String>;

/// The paths in one file, outside its tests.
#[derive(Default)]
struct Module {
    imports: BTreeMap<String, Words>,
    /// What its code names, and what it imports for itself.
    used: Vec<Words>,
}

impl Module {
    fn import(&mut self, mut path: Words, tree: &syn::UseTree, is_for_others: bool) {
        let (last, name) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_for_others);
            }
            syn::UseTree::Group(group) => {
                let trees = group.items.iter();
                return trees.for_each(|tree| self.import(path.clone(), tree, is_for_others));
            }
            syn::UseTree::Glob(_) => return self.used.push(path),
            syn::UseTree::Name(leaf) => (&leaf.ident, None),
            syn::UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        path.extend((last != "self").then(|| last.to_string()));
        if !is_for_others {
            self.used.push(path.clone());
        }
        self.imports
            .insert(name.unwrap_or(path.last().unwrap().clone()), path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let is_for_others = !matches!(item.vis, syn::Visibility::Inherited);
        self.import(Vec::new(), &item.tree, is_for_others);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let words: Words = path
            .segments
            .iter()
            .map(|it| it.ident.to_string())
            .collect();
        if words.len() > 1 || self.imports.contains_key(&words[0]) {
            self.used.push(words);
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, _tests: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// By the module's path.
#[derive(Default)]
struct Tree(BTreeMap<Words, Module>);

impl Tree {
    fn of_bundler() -> Self {
        let mut tree = Self::default();
        for room in ROOMS {
            tree.read(
                &repository().join("bundler/src").join(room),
                vec![room.to_owned()],
            );
        }
        tree
    }

    fn read(&mut self, folder: &Path, module: Words) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let mut inner = module.clone();
            inner.extend((name != "mod").then(|| name.to_owned()));
            if path.is_dir() {
                self.read(&path, inner);
            } else if path.extension().is_some_and(|it| it == "rs") && name != "tests" {
                self.add(inner, &fs::read_to_string(&path).unwrap());
            }
        }
    }

    fn add(&mut self, path: Words, text: &str) {
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(text).unwrap());
        self.0.insert(path, module);
    }

    /// The module that defines what `path` names, past any re-exports. `None` for other crates.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Words> {
        let mut at = from.to_vec();
        for (index, word) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(word)].concat();
            let import = self.0.get(&at).and_then(|module| module.imports.get(word));
            match (word.as_str(), import) {
                ("crate", _) => at.clear(),
                ("super", _) => drop(at.pop()),
                ("self", _) => {}
                _ if self.0.contains_key(&child) => at = child,
                (_, Some(import)) if import[0] != *word => {
                    return self.resolve(&at, &[import, &path[index + 1..]].concat());
                }
                _ => return (index > 0).then_some(at),
            }
        }
        Some(at)
    }

    /// Each module with another one that it uses.
    fn edges(&self) -> BTreeSet<(Words, Words)> {
        let mut edges = BTreeSet::new();
        for (from, module) in &self.0 {
            let targets = module
                .used
                .iter()
                .filter_map(|path| self.resolve(from, path));
            edges.extend(targets.filter(|to| to != from).map(|to| (from.clone(), to)));
        }
        edges
    }

    fn upward_imports(&self) -> Vec<String> {
        let floor = |module: &Words| {
            let place = |names: &[&str], at| {
                names
                    .iter()
                    .position(|it| module.get(at) == Some(&it.to_string()))
            };
            let stage = module
                .starts_with(&["bundle".to_owned()])
                .then(|| place(&STAGES, 1).unwrap_or(STAGES.len()));
            (place(&ROOMS, 0), stage)
        };
        let reexports = self.0.iter().flat_map(|(from, module)| {
            let targets = module
                .imports
                .values()
                .filter_map(|path| self.resolve(from, path));
            targets.map(|to| (from.clone(), to))
        });
        let mut edges = self.edges();
        edges.extend(reexports);
        edges
            .iter()
            .filter(|(from, to)| floor(to) > floor(from))
            .map(shown)
            .collect()
    }

    /// The edges that lie on a cycle.
    fn cycles(&self) -> Vec<String> {
        let edges = self.edges();
        let leads_back = |(start, next): &&(Words, Words)| {
            let (mut seen, mut pending) = (BTreeSet::new(), vec![next]);
            while let Some(at) = pending.pop() {
                if seen.insert(at) {
                    let onward = edges.range((at.clone(), Vec::new())..);
                    pending.extend(onward.take_while(|edge| edge.0 == *at).map(|edge| &edge.1));
                }
            }
            seen.contains(start)
        };
        edges.iter().filter(leads_back).map(shown).collect()
    }
}

fn shown((from, to): &(Words, Words)) -> String {
    format!("{} uses {}", from.join("::"), to.join("::"))
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_bundler_has_six_rooms() {
    let entries = fs::read_dir(repository().join("bundler/src")).unwrap();
    let found: BTreeSet<_> = entries
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    let expected = ROOMS.into_iter().chain(["lib.rs", "main.rs"]);
    assert_eq!(found, expected.map(str::to_owned).collect());
}

#[test]
fn no_import_goes_up_a_room_or_a_stage() {
    assert_none(&Tree::of_bundler().upward_imports());
}

#[test]
fn no_files_use_each_other_in_a_cycle() {
    assert_none(&Tree::of_bundler().cycles());
}

#[test]
fn bundling_starts_no_process_and_knows_no_cache() {
    let mut faults = Vec::new();
    for (path, module) in Tree::of_bundler().0.iter().filter(|it| it.0[0] == "bundle") {
        for used in module.used.iter().map(|words| words.join("::")) {
            if used.starts_with("std::process") || used.starts_with("crate::toolchain::cache") {
                faults.push(format!("{} uses {used}", path.join("::")));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn only_the_commands_parse_arguments_and_print() {
    let printers = [
        "result",
        "verbatim",
        "diagnostic",
        "status",
        "warning",
        "error",
        "progress",
    ];
    let mut faults = Vec::new();
    for (path, module) in Tree::of_bundler()
        .0
        .iter()
        .filter(|it| it.0[0] != "commands")
    {
        for used in &module.used {
            let prints = matches!(&used[..], [.., module, name] if module == "terminal" && printers.contains(&name.as_str()));
            if prints || used[0] == "clap" {
                faults.push(format!("{} uses {}", path.join("::"), used.join("::")));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn faults_are_found_through_re_exports() {
    let mut tree = Tree::default();
    for (path, text) in [
        ("system", "pub use files::read;"),
        (
            "system files",
            "pub fn read() { crate::judge::Verdict::new(); }",
        ),
        ("judge", "pub use verdict::Verdict;"),
        (
            "judge verdict",
            "use crate::system::{self, read as load}; pub struct Verdict;",
        ),
    ] {
        tree.add(path.split(' ').map(str::to_owned).collect(), text);
    }
    let up = "system::files uses judge::verdict";
    assert_eq!(tree.upward_imports(), [up]);
    assert_eq!(tree.cycles(), ["judge::verdict uses system::files", up]);
}
