//! Makes a bundle fit its judge's size limit, by the steps that cost least.

mod rungs;
mod steps;

use super::size::is_too_large;
use crate::pipeline::{self, Bundle, Certainty, EditionCheck, Request};
use crate::system::parallel;
use crate::workspace::settings::Profile;
use anyhow::Result;
use rungs::{Rung, rungs, search};
use std::sync::mpsc;
use std::thread;
use steps::{Step, describe};

/// A bundle, with the request that gives it.
pub struct Fitted {
    pub bundle: Bundle,
    pub request: Request,
    /// What was done to make it fit, and what that costs, in one line.
    pub note: Option<String>,
}

/// The rung to take, by findings that may be older than the solution.
struct Guess {
    rungs: Vec<Rung>,
    at: usize,
    text: String,
}

/// The first bundle that fits, or else the smallest.
pub fn fit(request: Request, profile: &Profile) -> Result<Fitted> {
    let (start, guess) = start_and_guess(&request, profile)?;
    let Some(Guess {
        rungs,
        mut at,
        text,
    }) = guess
    else {
        return Ok(Fitted {
            bundle: start,
            request,
            note: None,
        });
    };
    // A proof costs a compile, so the rungs are measured by what earlier runs found, and only one
    // is proven. If an edit has made those findings wrong, each rung is proven instead.
    let mut bundle = pipeline::bundle(&rungs[at].request)?;
    if bundle.text != text {
        (at, bundle) = search(&rungs, profile, Certainty::Proven)?;
    }
    let taken: Vec<&Step> = rungs[..=at].iter().map(|rung| &rung.step).collect();
    let fits = !is_too_large(&bundle, profile);
    Ok(Fitted {
        note: fits.then(|| describe(&taken, &start, &bundle, profile)),
        request: rungs[at].request.clone(),
        bundle,
    })
}

/// rustc checks a new library for the judge's edition on one core. Another core meanwhile guesses
/// without that check, and the guess stands if the check changes nothing in the bundle.
fn start_and_guess(request: &Request, profile: &Profile) -> Result<(Bundle, Option<Guess>)> {
    let with = |edition_check: EditionCheck| Request {
        edition_check,
        ..request.clone()
    };
    let (sender, waits) = mpsc::channel();
    let guess_early = move || -> Option<(String, Guess)> {
        waits.recv().ok()?;
        let unchecked = with(EditionCheck::Skip);
        let start = pipeline::bundle(&unchecked).ok()?;
        let mut early = guess(&start, &unchecked, profile).ok()??;
        for rung in &mut early.rungs {
            rung.request.edition_check = EditionCheck::Wait;
        }
        Some((start.text, early))
    };
    let (start, early) = thread::scope(|scope| {
        let may_help = profile.source_limit.is_some() && parallel::workers(2) > 1;
        let helper = may_help.then(|| thread::Builder::new().spawn_scoped(scope, guess_early));
        let start = pipeline::bundle(&with(EditionCheck::WaitAndTell(sender)));
        (start, helper.and_then(|it| it.ok()?.join().ok()?))
    });
    let start = start?;
    let guess = match early {
        Some((text, early)) if text == start.text => Some(early),
        _ => guess(&start, request, profile)?,
    };
    Ok((start, guess))
}

/// `None` if no step is needed, or none is left.
fn guess(start: &Bundle, request: &Request, profile: &Profile) -> Result<Option<Guess>> {
    let rungs = match is_too_large(start, profile) {
        true => rungs(request, profile)?,
        false => Vec::new(),
    };
    if rungs.is_empty() {
        return Ok(None);
    }
    let (at, Bundle { text, .. }) = search(&rungs, profile, Certainty::Recalled)?;
    Ok(Some(Guess { rungs, at, text }))
}
