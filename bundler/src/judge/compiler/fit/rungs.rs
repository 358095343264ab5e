//! The search for the first step at which a bundle fits.

use super::steps::{Step, steps};
use crate::judge::compiler::size::is_too_large;
use crate::pipeline::{self, Bundle, Certainty, Request};
use crate::system::parallel;
use crate::workspace::settings::Profile;
use anyhow::Result;
use std::collections::BTreeMap;

/// The share of dependencies that exact shaking usually leaves. It only tells the search where to start.
const LIKELY_PERCENT: usize = 90;

/// A step, with all those before it.
pub struct Rung {
    pub step: Step,
    pub request: Request,
    is_likely_to_fit: bool,
}

/// The steps that change the bundle. One that does not stays in force, as two speed-ups may share code.
pub fn rungs(request: &Request, profile: &Profile) -> Result<Vec<Rung>> {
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
    let by_names = side_by_side(&weighed, |rung| {
        pipeline::bundle(&Request {
            tight: false,
            why: None,
            ..rung.request.clone()
        })
    })?;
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
pub fn search(rungs: &[Rung], profile: &Profile, certainty: Certainty) -> Result<(usize, Bundle)> {
    let request = |at: usize, certainty: Certainty| Request {
        certainty,
        ..rungs[at].request.clone()
    };
    let last = rungs.len() - 1;
    let likely = (rungs.iter().position(|it| it.is_likely_to_fit)).unwrap_or(0);
    // To be too large at its floor rules a rung out, and costs less to find.
    let may_rule_out = |at: usize| certainty != Certainty::Proven && at != likely && at != last;
    let measure = |&at: &usize| -> Result<Bundle> {
        if may_rule_out(at) {
            let floor = pipeline::bundle(&request(at, Certainty::Floor))?;
            if is_too_large(&floor, profile) {
                return Ok(floor);
            }
        }
        pipeline::bundle(&request(at, certainty))
    };
    let mut at = likely;
    let mut tried: BTreeMap<usize, Bundle> = BTreeMap::new();
    // Other neighbours share their questions to rustc, and would each put them.
    if at > 0 && rungs[at].step.drops_speed_up() {
        tried.extend((at - 1..).zip(side_by_side(&[at - 1, at], measure)?));
    }
    let mut fits = |at: usize| -> Result<bool> {
        let bundle = (tried.remove(&at)).map_or_else(|| measure(&at), Ok)?;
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

fn side_by_side<T: Sync>(
    items: &[T],
    make: impl Fn(&T) -> Result<Bundle> + Sync,
) -> Result<Vec<Bundle>> {
    let mut bundles = Vec::new();
    parallel::for_each(items, make, |_, it| bundles.push(it));
    bundles.into_iter().collect()
}
