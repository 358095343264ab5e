//! Spells `use` trees.

use crate::bundle::sources::name::spell;

pub fn with_alias(path: String, name: &str) -> String {
    if path.rsplit("::").next() == Some(&spell(name)) {
        path
    } else {
        format!("{path} as {}", spell(name))
    }
}

/// One use tree for all of `paths`.
pub fn merge<'a>(paths: impl IntoIterator<Item = &'a String>) -> String {
    let split = |path: &String| path.split("::").map(String::from).collect();
    let paths: Vec<Vec<String>> = paths.into_iter().map(split).collect();
    tree(paths.iter().map(Vec::as_slice).collect())
}

/// Merges paths by their common beginnings, in the order in which they were written.
pub fn tree(mut paths: Vec<&[String]>) -> String {
    let mut branches: Vec<String> = Vec::new();
    while let Some(&path) = paths.first() {
        if let [last] = path {
            branches.push(last.clone());
            paths.remove(0);
            continue;
        }
        let (same, others): (Vec<&[String]>, _) = paths
            .into_iter()
            .partition(|other| other.len() > 1 && other[0] == path[0]);
        branches.push(format!(
            "{}::{}",
            path[0],
            tree(same.into_iter().map(|path| &path[1..]).collect())
        ));
        paths = others;
    }
    match &branches[..] {
        [only] if only != "self" && !only.starts_with("self as ") => only.clone(),
        _ => format!("{{{}}}", branches.join(", ")),
    }
}
