//! Makes a bundle fit its judge's size limit, by the steps that cost least.

mod steps;

use super::size::is_too_large;
use crate::pipeline::{self, Bundle, Request};
use crate::system::parallel;
use crate::workspace::settings::Profile;
use anyhow::Result;
use std::collections::BTreeMap;
use steps::{Step, describe, steps};

/// The share of dependencies that exact shaking usually leaves. It only tells the search where to start.
const LIKELY_PERCENT: usize = 90;

/// A bundle, with the request that gives it.
pub struct Fitted {
    pub bundle: Bundle,
    pub request: Request,
    /// What was done to make it fit, and what that costs, in one line.
    pub note: Option<String>,
}

/// A step, with all those before it.
struct Rung {
    step: Step,
    request: Request,
    is_likely_to_fit: bool,
}

/// The first bundle that fits, or else the smallest.
pub fn fit(request: Request, profile: &Profile) -> Result<Fitted> {
    let start = pipeline::bundle(&request)?;
    let rungs = match is_too_large(&start, profile) {
        true => rungs(&request, profile)?,
        false => Vec::new(),
    };
    if rungs.is_empty() {
        return Ok(Fitted {
            bundle: start,
            request,
            note: None,
        });
    }
    // A proof costs a compile, so the rungs are measured by what earlier runs found, and only one
    // is proven. If an edit has made those findings wrong, each rung is proven instead.
    let (mut at, guessed) = search(&rungs, profile, false)?;
    let mut bundle = pipeline::bundle(&rungs[at].request)?;
    if bundle.text != guessed.text {
        (at, bundle) = search(&rungs, profile, true)?;
    }
    let taken: Vec<&Step> = rungs[..=at].iter().map(|rung| &rung.step).collect();
    let fits = !is_too_large(&bundle, profile);
    Ok(Fitted {
        note: fits.then(|| describe(&taken, &start, &bundle, profile)),
        request: rungs[at].request.clone(),
        bundle,
    })
}

/// The steps that change the bundle. One that does not stays in force, as two speed-ups may share code.
fn rungs(request: &Request, profile: &Profile) -> Result<Vec<Rung>> {
    let mut reached = request.clone();
    let rung = |step: Step| {
        step.apply(&mut reached);
        Rung {
            step,
            request: reached.clone(),
            is_likely_to_fit: false,
        }
    };
    let mut rungs: Vec<Rung> = steps(request)?.into_iter().map(rung).collect();
    let Some(first) = rungs.iter().position(|it| it.step.drops_speed_up()) else {
        return Ok(rungs);
    };
    // Shaking by names tells what each speed-up weighs, without a run of rustc.
    let weighed = rungs.split_off(first.saturating_sub(1));
    let by_names = bundles(weighed.iter().map(|rung| Request {
        tight: false,
        why: None,
        ..rung.request.clone()
    }))?;
    for (at, mut rung) in weighed.into_iter().enumerate() {
        if at == 0 || by_names[at].text != by_names[at - 1].text {
            rung.is_likely_to_fit = is_likely_to_fit(&by_names[at], &rung.request, profile);
            rungs.push(rung);
        }
    }
    Ok(rungs)
}

fn is_likely_to_fit(by_names: &Bundle, request: &Request, profile: &Profile) -> bool {
    let parts = by_names.source_map.parts();
    let shaken = parts.iter().filter(|it| request.tight && !it.is_solution);
    let saved = shaken.map(|it| it.bytes).sum::<usize>() * (100 - LIKELY_PERCENT) / 100;
    let size = profile.measure(&by_names.text).0.saturating_sub(saved);
    profile.source_limit.is_none_or(|limit| size <= limit)
}

/// A rung that fits where the one before it does not, or else the last. Each set of speed-ups
/// costs runs of rustc, so this starts at the likeliest rung.
fn search(rungs: &[Rung], profile: &Profile, proven: bool) -> Result<(usize, Bundle)> {
    let request = |at: usize| Request {
        proven,
        ..rungs[at].request.clone()
    };
    let last = rungs.len() - 1;
    let mut at = (rungs.iter().position(|it| it.is_likely_to_fit)).unwrap_or(0);
    let mut tried: BTreeMap<usize, Bundle> = BTreeMap::new();
    // Other neighbours share their questions to rustc, and would each put them.
    if at > 0 && rungs[at].step.drops_speed_up() {
        tried.extend((at - 1..).zip(bundles([at - 1, at].map(request))?));
    }
    let mut fits = |at: usize| -> Result<bool> {
        let bundle = (tried.remove(&at)).map_or_else(|| pipeline::bundle(&request(at)), Ok)?;
        Ok(!is_too_large(tried.entry(at).or_insert(bundle), profile))
    };
    while fits(at)? && at > 0 && fits(at - 1)? {
        at -= 1;
    }
    while !fits(at)? && at < last {
        at += 1;
    }
    Ok((at, tried.remove(&at).expect("each rung visited was tried")))
}

/// Made side by side.
fn bundles(requests: impl IntoIterator<Item = Request>) -> Result<Vec<Bundle>> {
    let (requests, mut bundles) = (Vec::from_iter(requests), Vec::new());
    parallel::for_each(&requests, pipeline::bundle, |_, it| bundles.push(it));
    bundles.into_iter().collect()
}
