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
pub fn fit(request: Request, profile: &Profile) -> Result<Fitted> {
    let bundle = pipeline::bundle(&request)?;
    if !is_too_large(&bundle, profile) {
        return Ok(Fitted {
            bundle,
            request,
            note: None,
        });
    }
    let steps = steps(&request)?;
    // A proof costs a compile, so the steps are measured by what earlier runs found, and only the
    // last is proven. If an edit has made those findings wrong, every step is proven instead.
    let guessing = Request {
        proven: false,
        ..request.clone()
    };
    let mut guessed = descend(&bundle, guessing, &steps, profile)?;
    guessed.request.proven = true;
    let proven = pipeline::bundle(&guessed.request)?;
    if proven.text == guessed.bundle.text {
        return Ok(Fitted {
            bundle: proven,
            ..guessed
        });
    }
    descend(&bundle, request, &steps, profile)
}

/// Takes steps until the bundle fits. `start` is what `request` gives.
fn descend(
    start: &Bundle,
    mut request: Request,
    steps: &[Step],
    profile: &Profile,
) -> Result<Fitted> {
    let (mut taken, mut last) = (Vec::new(), None);
    for step in steps {
        step.apply(&mut request);
        let bundle = pipeline::bundle(&request)?;
        // What rustc refused once, it would refuse at every later step.
        request.tight &= bundle.tight;
        // A step that saves nothing stays in force, as two speed-ups may share code. It is not reported.
        if bundle.text != last.as_ref().unwrap_or(start).text {
            taken.push(step);
        }
        if !is_too_large(&bundle, profile) {
            let note = Some(describe(&taken, start, &bundle, profile));
            return Ok(Fitted {
                bundle,
                request,
                note,
            });
        }
        last = Some(bundle);
    }
    Ok(Fitted {
        bundle: last.map_or_else(|| pipeline::bundle(&request), Ok)?,
        request,
        note: None,
    })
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

fn describe(taken: &[&Step], start: &Bundle, bundle: &Bundle, profile: &Profile) -> String {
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
    let (before, _) = profile.measure(&start.text);
    let (after, unit) = profile.measure(&bundle.text);
    format!(
        "to {}, from {before} to {after} {unit}: {} ({cost})",
        profile.name,
        done.join("; ")
    )
}
