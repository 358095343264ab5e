//! Makes a bundle fit its judge's size limit, by the reductions that cost least.

use super::bundler::{Bundle, Bundler};
use super::request::{Form, Layout, Shake};
use anyhow::Result;

pub struct Fitted {
    /// The first that fits, or else the smallest.
    pub bundle: Bundle,
    /// What was done to make it fit, and what that costs, in one line.
    pub note: Option<String>,
}

/// `start` is the bundle in the form that was asked for.
pub fn fit(bundler: &mut Bundler, start: Bundle) -> Result<Fitted> {
    let (judge, asked) = (bundler.request.judge.clone(), bundler.request.form.clone());
    let (before, unit) = judge.measure(&start.text);
    let mut form = asked.clone();
    let mut bundle = start;
    let mut taken = Vec::new();
    for reduction in reductions(&bundle, &asked) {
        if judge.has_room_for(&bundle.text) {
            break;
        }
        let earlier = form.clone();
        reduction.apply(&mut form);
        // A speed-up that the program never reaches stays off, as two may share code. It is no step.
        if matches!(reduction, Reduction::SpeedUp(..))
            && by_names(bundler, &earlier)? == by_names(bundler, &form)?
        {
            continue;
        }
        bundle = bundler.render(&form)?;
        if reduction != Reduction::Tight || bundle.form.shake == Shake::Tight {
            taken.push(reduction);
        }
    }
    let (after, _) = judge.measure(&bundle.text);
    let note = (!taken.is_empty() && judge.has_room_for(&bundle.text)).then(|| {
        format!(
            "to {}, from {before} to {after} {unit}: {}",
            judge.name,
            describe(&taken)
        )
    });
    Ok(Fitted { bundle, note })
}

/// The text of `form` with no help from rustc.
fn by_names(bundler: &mut Bundler, form: &Form) -> Result<String> {
    let shake = match form.shake {
        Shake::Tight => Shake::NamesForTarget,
        other => other,
    };
    Ok(bundler
        .render(&Form {
            shake,
            ..form.clone()
        })?
        .text)
}

#[derive(PartialEq)]
enum Reduction {
    Tight,
    Compact,
    /// A package, and the feature of it to turn off.
    SpeedUp(String, String),
}

impl Reduction {
    fn apply(&self, form: &mut Form) {
        match self {
            Self::Tight => form.shake = Shake::Tight,
            Self::Compact => form.layout = Layout::Compact,
            Self::SpeedUp(package, feature) => {
                form.features_off.push((package.clone(), feature.clone()))
            }
        }
    }
}

/// In the order of what they cost.
fn reductions(start: &Bundle, asked: &Form) -> Vec<Reduction> {
    let graph = &start.graph;
    // Each library lists its cheapest loss first, so several libraries take turns.
    let mut speed_ups = Vec::new();
    for krate in start
        .inlined
        .iter()
        .chain([&graph.root])
        .map(|&it| &graph[it])
    {
        let listed = krate.speed_ups.iter().enumerate();
        let enabled =
            listed.filter(|(_, it)| krate.has_feature(it, graph.judge.rust_version.as_ref()));
        speed_ups.extend(enabled.map(|(rank, it)| (rank, krate.package.clone(), it.clone())));
    }
    speed_ups.sort();
    speed_ups.dedup();
    let tight = (asked.shake == Shake::Names).then_some(Reduction::Tight);
    let compact = (asked.layout == Layout::AsTyped).then_some(Reduction::Compact);
    let speed_ups = speed_ups
        .into_iter()
        .map(|(_, package, it)| Reduction::SpeedUp(package, it));
    tight.into_iter().chain(compact).chain(speed_ups).collect()
}

fn describe(taken: &[Reduction]) -> String {
    let (mut done, mut dropped) = (Vec::new(), Vec::new());
    let mut cost = "it runs as fast as before";
    for reduction in taken {
        match reduction {
            Reduction::Tight => {
                done.push("removed the code that rustc never instantiates".to_owned())
            }
            Reduction::Compact => {
                done.push("removed the dependencies' comments and indentation".to_owned());
                cost = "they are harder to read, but no slower";
            }
            Reduction::SpeedUp(package, feature) => {
                dropped.push(format!("{package}/{feature}"));
                cost = "it is slower, with the same results";
            }
        }
    }
    if !dropped.is_empty() {
        done.push(format!("turned off {}", dropped.join(", ")));
    }
    format!("{} ({cost})", done.join("; "))
}
