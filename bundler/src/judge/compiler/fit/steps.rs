//! The ways to make a bundle smaller, in the order of what they cost.

use crate::bundle::{Bundle, Layout, Request, Shake};
use crate::toolchain::Judge;
use crate::toolchain::crate_graph::CrateGraph;
use anyhow::Result;

pub enum Step {
    ShakeExactly,
    Compact,
    DropSpeedUp { package: String, feature: String },
}

pub fn steps(request: &Request) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    if request.shake == Shake::Names {
        steps.push(Step::ShakeExactly);
    }
    if request.layout == Layout::AsTyped {
        steps.push(Step::Compact);
    }
    // Each library lists its cheapest loss first, so several libraries take turns.
    let graph = CrateGraph::of(&request.query())?;
    let rustc = request.judge.rust_version.as_ref();
    let mut speed_ups = Vec::new();
    for krate in &graph.crates {
        let listed = krate.speed_ups.iter().enumerate();
        let enabled = listed.filter(|(_, feature)| krate.has_feature(feature, rustc));
        speed_ups.extend(enabled.map(|(rank, feature)| (rank, &krate.package, feature)));
    }
    speed_ups.sort();
    speed_ups.dedup();
    steps.extend(
        speed_ups
            .into_iter()
            .map(|(_, package, feature)| Step::DropSpeedUp {
                package: package.clone(),
                feature: feature.clone(),
            }),
    );
    Ok(steps)
}

impl Step {
    pub fn apply(&self, request: &mut Request) {
        match self {
            Self::ShakeExactly => request.shake = Shake::Tight,
            Self::Compact => request.layout = Layout::Compact,
            Self::DropSpeedUp { package, feature } => {
                (request.without_features).push((package.clone(), feature.clone()));
            }
        }
    }
}

/// What was done, and what that costs, in one line.
pub fn describe(taken: &[&Step], start: &Bundle, bundle: &Bundle, profile: &Judge) -> String {
    let (mut done, mut dropped) = (Vec::new(), Vec::new());
    let mut cost = "it runs as fast as before";
    for step in taken {
        match step {
            Step::ShakeExactly if !bundle.tight => {}
            Step::ShakeExactly => {
                done.push("removed the code that rustc never instantiates".to_owned())
            }
            Step::Compact => {
                done.push("removed the dependencies' comments and indentation".to_owned());
                cost = "they are harder to read, but no slower";
            }
            Step::DropSpeedUp { package, feature } => {
                dropped.push(format!("{package}/{feature}"));
                cost = "it is slower, with the same results";
            }
        }
    }
    if !dropped.is_empty() {
        done.push(format!("turned off {}", dropped.join(", ")));
    }
    let (before, _) = profile.measure(&start.text);
    let (after, unit) = profile.measure(&bundle.text);
    format!(
        "to {}, from {before} to {after} {unit}: {} ({cost})",
        profile.name,
        done.join("; ")
    )
}
