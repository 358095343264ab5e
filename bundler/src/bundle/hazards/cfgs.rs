//! Which code the judge compiles, of that which its `cfg`s decide.

use crate::bundle::syntax::predicate::{Options, Predicate};
use crate::toolchain::Platform;
use crate::toolchain::crate_graph::CrateGraph;
use anyhow::Result;

pub struct JudgeCfgs {
    /// Those under which rustc checks code on this machine.
    here: Options,
    /// A judge that is not known may be like this machine, or set the usual judges' flags.
    judges: Vec<Options>,
}

impl JudgeCfgs {
    pub fn of(graph: &CrateGraph) -> Result<Self> {
        let options =
            |triple| Platform::of(graph.toolchain(), &graph.judge, triple).map(|it| it.options);
        let here = options(None)?;
        let mut judges = vec![options(graph.judge.target.as_deref())?];
        if graph.judge.name.is_empty() {
            let flags = ["ONLINE_JUDGE", "atcoder"].map(|it| Options::from([it.to_owned()]));
            judges.extend(flags.map(|flag| &here | &flag));
        }
        Ok(Self { here, judges })
    }

    pub fn hold_on_judge(&self, conditions: &[String]) -> bool {
        let predicate = Predicate::all_of(conditions);
        self.judges.iter().any(|it| predicate.holds(it))
    }

    pub fn hold_only_on_judge(&self, conditions: &[String]) -> bool {
        !Predicate::all_of(conditions).holds(&self.here) && self.hold_on_judge(conditions)
    }
}
