//! Decides which crates are left to the judge. The judge's crates are one graph, as the user's are.

use super::crates::{Crate, CrateId, implied_features};
use crate::toolchain::judge::{Judge, JudgeCrate};
use semver::{Comparator, Op};
use std::collections::{BTreeMap, BTreeSet};

/// The crates that the judge has in a version that fits, and with all the features in use.
pub fn provided_by(judge: &Judge, crates: &[Crate]) -> BTreeSet<CrateId> {
    let mut listed = BTreeSet::new();
    let mut pending: Vec<(CrateId, &str)> = Vec::new();
    for (index, krate) in crates.iter().enumerate() {
        if let Some(theirs) = judge.crates.iter().find(|it| stands_in(it, krate)) {
            listed.insert(CrateId(index));
            let features = theirs.features.iter().map(String::as_str);
            pending.extend(features.chain(["default"]).map(|it| (CrateId(index), it)));
        }
    }
    // Each of the judge's crates turns on features of those below it.
    let mut enabled: BTreeMap<CrateId, BTreeSet<String>> = BTreeMap::new();
    while let Some((id, feature)) = pending.pop() {
        let (krate, is_first) = (&crates[id.0], !enabled.contains_key(&id));
        let known = enabled.entry(id).or_default();
        let added = &implied_features(&krate.cargo.feature_table, [feature]) - known;
        for demand in &krate.cargo.demands {
            if demand
                .when
                .as_ref()
                .map_or(is_first, |it| added.contains(it))
            {
                let mut below = krate.dependencies.values().copied();
                let below = below.find(|it| crates[it.0].package == demand.package);
                pending.extend(below.map(|it| (it, demand.feature.as_str())));
            }
        }
        known.extend(added);
    }
    listed.retain(|id| crates[id.0].features.is_subset(&enabled[id]));
    listed
}

/// Whether the judge's version is compatible, and at least as new.
fn stands_in(theirs: &JudgeCrate, krate: &Crate) -> bool {
    let compatible = Comparator {
        op: Op::Caret,
        major: krate.version.major,
        minor: Some(krate.version.minor),
        patch: Some(krate.version.patch),
        pre: krate.version.pre.clone(),
    };
    // A path or git package of the same name may be a fork.
    krate.cargo.is_from_registry
        && theirs.package == krate.package
        && compatible.matches(&theirs.version)
}
