//! Which code the judge compiles, of that which its `cfg`s decide.

use crate::bundle::syntax::predicate::{Options, Predicate};
use crate::toolchain::Platform;
use crate::toolchain::crate_graph::CrateGraph;
use anyhow::Result;

pub struct JudgeCfgs {
    /// Those under which rustc checks code on this machine.
    here: Options,
    /// The same on the judge's processor.
    here_on_its_cpu: Options,
    /// A judge that is not known may be like this machine, or set the usual judges' flags.
    judges: Vec<Options>,
}

impl JudgeCfgs {
    pub fn of(graph: &CrateGraph) -> Result<Self> {
        let options =
            |triple| Platform::of(graph.toolchain(), &graph.judge, triple).map(|it| it.options);
        let here = options(None)?;
        // Only a tight bundle needs a target that this rustc knows.
        let there = options(graph.judge.target.as_deref());
        let mut judges = vec![there.unwrap_or_else(|_| here.clone())];
        if graph.judge.name.is_empty() {
            let flags = ["ONLINE_JUDGE", "atcoder"].map(|it| Options::from([it.to_owned()]));
            judges.extend(flags.map(|flag| &here | &flag));
        }
        let is_of_cpu =
            |it: &&String| it.starts_with("target_arch") || it.starts_with("target_feature");
        let system = here.iter().filter(|it| !is_of_cpu(it));
        let here_on_its_cpu = system
            .chain(judges[0].iter().filter(is_of_cpu))
            .cloned()
            .collect();
        Ok(Self {
            here,
            here_on_its_cpu,
            judges,
        })
    }

    pub fn hold_on_judge(&self, conditions: &[String]) -> bool {
        let predicate = Predicate::all_of(conditions);
        self.judges.iter().any(|it| predicate.holds(it))
    }

    /// Libraries often have vector code for one processor, which must not stop users of another.
    pub fn hold_only_on_judge(&self, conditions: &[String], does_cpu_count: bool) -> bool {
        let holds = |options| Predicate::all_of(conditions).holds(options);
        !holds(&self.here)
            && (does_cpu_count || !holds(&self.here_on_its_cpu))
            && self.hold_on_judge(conditions)
    }
}
