//! Makes a bundle fit its judge's size limit, by the steps that cost least.

mod steps;

use crate::bundle::{self, Bundle, Request};
use anyhow::Result;
use steps::{describe, steps};

/// A bundle, with the request that gives it.
pub struct Fitted {
    pub bundle: Bundle,
    pub request: Request,
    /// What was done to make it fit, and what that costs, in one line.
    pub note: Option<String>,
}

/// The first bundle that fits, or else the smallest.
pub fn fit(mut request: Request) -> Result<Fitted> {
    let start = bundle::bundle(&request)?;
    if request.judge.has_room_for(&start.text) {
        return Ok(Fitted {
            bundle: start,
            request,
            note: None,
        });
    }
    let (all, mut taken, mut last) = (steps(&request)?, Vec::new(), None);
    for step in &all {
        step.apply(&mut request);
        taken.push(step);
        let bundle = bundle::bundle(&request)?;
        if request.judge.has_room_for(&bundle.text) {
            let note = Some(describe(&taken, &start, &bundle, &request.judge));
            return Ok(Fitted {
                bundle,
                request,
                note,
            });
        }
        last = Some(bundle);
    }
    Ok(Fitted {
        bundle: last.unwrap_or(start),
        request,
        note: None,
    })
}
