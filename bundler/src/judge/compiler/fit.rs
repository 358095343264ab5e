//! Makes a bundle fit its judge's size limit, by the steps that cost least.

use super::size::is_too_large;
use crate::pipeline::{self, Bundle, Request};
use crate::toolchain::crate_graph::CrateGraph;
use crate::workspace::settings::Profile;
use anyhow::Result;

/// A bundle, with the request that gives it.
pub struct Fitted {
    pub bundle: Bundle,
    pub request: Request,
    /// What was done to make it fit, and what that costs, in one line.
    pub note: Option<String>,
}

enum Step {
    ShakeExactly,
    Compact,
    DropSpeedUp { package: String, feature: String },
}

/// The first bundle that fits, or else the smallest.
pub fn fit(mut request: Request, profile: &Profile) -> Result<Fitted> {
    let fits = |bundle: &Bundle| !is_too_large(bundle, profile);
    let mut bundle = pipeline::bundle(&request)?;
    if fits(&bundle) {
        return Ok(Fitted {
            bundle,
            request,
            note: None,
        });
    }
    let (before, _) = profile.measure(&bundle.text);
    let mut taken = Vec::new();
    // A proof costs a compile, so only a text that fits gets one.
    request.proven = false;
    for step in steps(&request)? {
        // A step that saves nothing stays in force, as two speed-ups may share code. It is not reported.
        let unchanged = bundle.text;
        step.apply(&mut request);
        bundle = pipeline::bundle(&request)?;
        if bundle.text == unchanged {
            continue;
        }
        taken.push(step);
        if fits(&bundle) {
            bundle = pipeline::bundle(&proven(&request))?;
            if fits(&bundle) {
                let note = Some(describe(&taken, before, &bundle, profile));
                return Ok(Fitted {
                    bundle,
                    request: proven(&request),
                    note,
                });
            }
        }
    }
    let request = proven(&request);
    Ok(Fitted {
        bundle: pipeline::bundle(&request)?,
        request,
        note: None,
    })
}

fn proven(request: &Request) -> Request {
    Request {
        proven: true,
        ..request.clone()
    }
}

fn steps(request: &Request) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    if request.shake && !request.tight {
        steps.push(Step::ShakeExactly);
    }
    if !request.minify {
        steps.push(Step::Compact);
    }
    // Each library lists its cheapest loss first, so several libraries take turns.
    let graph = CrateGraph::of(&request.query())?;
    let rustc = request.rust_version.as_ref();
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
    fn apply(&self, request: &mut Request) {
        match self {
            Self::ShakeExactly => request.tight = true,
            Self::Compact => request.compact = true,
            Self::DropSpeedUp { package, feature } => {
                (request.without_features).push((package.clone(), feature.clone()));
            }
        }
    }
}

fn describe(taken: &[Step], before: usize, bundle: &Bundle, profile: &Profile) -> String {
    let (mut done, mut dropped) = (Vec::new(), Vec::new());
    let mut cost = "it runs as fast as before";
    for step in taken {
        match step {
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
    let (after, unit) = profile.measure(&bundle.text);
    format!(
        "to {}, from {before} to {after} {unit}: {} ({cost})",
        profile.name,
        done.join("; ")
    )
}
