//! Decides which crates a judge's own copies can stand in for.

use super::crates::{CrateId, implied_features};
use super::graph::CrateGraph;
use semver::{Comparator, Op};

impl CrateGraph {
    /// Whether the judge has this crate: compatible, at least as new, and with the features in use.
    pub fn is_provided(&self, id: CrateId) -> bool {
        let krate = &self[id];
        let compatible = Comparator {
            op: Op::Caret,
            major: krate.version.major,
            minor: Some(krate.version.minor),
            patch: Some(krate.version.patch),
            pre: krate.version.pre.clone(),
        };
        // A path or git package of the same name may be a fork.
        krate.cargo.is_from_registry
            && self.judge.crates.iter().any(|theirs| {
                let enabled = theirs.features.iter().map(String::as_str);
                theirs.package == krate.package
                    && compatible.matches(&theirs.version)
                    && (krate.extra_features)
                        .is_subset(&implied_features(&krate.cargo.feature_table, enabled))
            })
    }
}
