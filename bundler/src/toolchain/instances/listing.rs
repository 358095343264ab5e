//! Reads the instances of a program from its LLVM IR.

use crate::toolchain::cache;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A function that calls `crate::ladder_mark::<N>()` shows that it is instantiated.
pub const MARK: &str = "ladder_mark";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Instances {
    /// Each `N` with which [`MARK`] is instantiated.
    pub marks: BTreeSet<u32>,
    /// A hash of each other instance's name, which spells out its types, and of those it calls.
    functions: BTreeSet<u64>,
}

impl Instances {
    pub(super) fn listed_in(ir: &str) -> Self {
        // Each function's own name, and then those that its body holds.
        let mut defined: Vec<Vec<&str>> = Vec::new();
        let mut is_in_body = false;
        for line in ir.lines() {
            if line.starts_with("define ") {
                is_in_body = true;
                defined.push(symbols(line).take(1).collect());
            } else if line == "}" {
                is_in_body = false;
            } else if let Some(function) = defined.last_mut().filter(|_| is_in_body) {
                function.extend(symbols(line));
            }
        }
        // A symbol also holds the positions of impls, which differ between two texts.
        let mut names: FxHashMap<&str, String> = FxHashMap::default();
        for &symbol in defined.iter().flatten() {
            (names.entry(symbol))
                .or_insert_with(|| format!("{:#}", rustc_demangle::demangle(symbol)));
        }
        let mut instances = Self::default();
        for function in &defined {
            let mut named: Vec<&str> = function.iter().map(|it| names[it].as_str()).collect();
            instances
                .marks
                .extend(named.iter().filter_map(|it| mark_in(it)));
            let Some((own, callees)) = named.split_first_mut().filter(|it| is_telling(it.0)) else {
                continue;
            };
            // The order of a function's blocks means nothing.
            callees.sort_unstable();
            let callees = callees
                .iter()
                .filter(|it| is_telling(it) && !is_cleanup(it));
            let calls: Vec<_> = callees.collect();
            instances.functions.insert(cache::key(&(own, calls)) as u64);
        }
        instances
    }

    /// Whether each instance is one of `other`'s, and calls the same instances as there.
    pub fn are_among(&self, other: &Self) -> bool {
        self.functions.is_subset(&other.functions)
    }
}

fn symbols(line: &str) -> impl Iterator<Item = &str> {
    let after_signs = line.split('@').skip(1).filter(|it| it.starts_with("_R"));
    after_signs.filter_map(|it| {
        it.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .next()
    })
}

fn mark_in(name: &str) -> Option<u32> {
    let (_, path) = name.split_once("::")?;
    let argument = path.strip_prefix(MARK)?.strip_prefix("::<")?;
    argument.strip_suffix('>')?.parse().ok()
}

/// The types of `Arguments` tell the length of a message, which may hold a line number.
fn is_telling(name: &str) -> bool {
    mark_in(name).is_none() && !name.starts_with("<core::fmt::Arguments")
}

/// The call of a mark adds a way out of its function, on which the variables are dropped.
fn is_cleanup(name: &str) -> bool {
    name.starts_with("core::ptr::drop_") || name.starts_with("core::panicking::")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each function is a symbol, with those that it calls.
    fn listing(functions: &[(&str, &[&str])]) -> Instances {
        let mut ir = String::new();
        for (symbol, callees) in functions {
            ir += &format!("define void @{symbol}() {{\n");
            ir.extend(callees.iter().map(|it| format!("  call void @{it}()\n")));
            ir += "}\n\n";
        }
        Instances::listed_in(&ir)
    }

    #[test]
    fn instances_compare_by_readable_names_and_calls() {
        let (narrow, wide) = ("_RINvCs1_4main1flE", "_RINvCs1_4main1fyE");
        let mark = "_RINvCs1_4main11ladder_markKm7_E";
        let marked = listing(&[
            ("_RNvCs1_4main4main", &[narrow, wide]),
            (narrow, &[mark]),
            (wide, &[mark]),
            (mark, &[]),
        ]);
        assert_eq!(marked.marks, BTreeSet::from([7]));
        let (narrow, wide) = ("_RINvCs2_4main1flE", "_RINvCs2_4main1fyE");
        let calling =
            |callees| listing(&[("_RNvCs2_4main4main", callees), (narrow, &[]), (wide, &[])]);
        let (both, one) = ([narrow, wide], [wide, wide]);
        assert!(calling(&both).are_among(&marked));
        assert!(!calling(&one).are_among(&marked));
    }
}
