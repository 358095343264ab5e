//! Explains a bundle that is over its judge's limit, and finds the best way out.

use crate::bundle::{self, Bundle, Layout, Request, Shake};
use crate::toolchain::Judge;
use crate::workspace::settings::Profiles;
use anyhow::{Result, bail};
use std::fmt::Write;

const CRATES_SHOWN: usize = 6;
const MODULES_SHOWN: usize = 4;

/// `bundle` is what `request` gives.
pub fn check(bundle: &Bundle, request: &Request) -> Result<()> {
    let profile = &request.judge;
    let (size, unit) = profile.measure(&bundle.text);
    let Some(limit) = profile.source_limit.filter(|&limit| size > limit) else {
        return Ok(());
    };
    let mut message = format!(
        "the bundle has {size} {unit}, over {}'s limit of {limit}. Its largest parts, in bytes:\n",
        profile.name
    );
    for part in bundle.source_map.parts().iter().take(CRATES_SHOWN) {
        writeln!(message, "{:>9}  {}", part.bytes, part.name)?;
        for (module, bytes) in part.modules.iter().take(MODULES_SHOWN) {
            writeln!(message, "{bytes:>13}  {module}")?;
        }
    }
    message += &way_out(bundle, request, profile, size - limit);
    if profile.unconfirmed.iter().any(|key| key == "source-limit") {
        let file = Profiles::FILE;
        write!(
            message,
            "\nThis limit is unconfirmed: `source-limit` in {file} overrides it."
        )?;
    }
    bail!(message)
}

fn way_out(bundle: &Bundle, request: &Request, profile: &Judge, excess: usize) -> String {
    let parts = bundle.source_map.parts();
    let largest_dependency = parts.first().filter(|part| !part.is_solution);
    if largest_dependency.is_some() && request.shake == Shake::Off {
        return "Leave out `--no-shake`, so that unused code goes.".to_owned();
    }
    if largest_dependency.is_some() && !bundle.tight {
        return "Exact shaking would remove more, but it needs code that compiles. `cargo ladder test` shows the errors.".to_owned();
    }
    let minified = Request {
        layout: Layout::Minified,
        why: None,
        ..request.clone()
    };
    if let Ok(minified) = bundle::bundle(&minified)
        && profile.has_room_for(&minified.text)
    {
        let (size, unit) = profile.measure(&minified.text);
        return format!(
            "With `--minify` it fits, in {size} {unit}. Use that if the judge's rules allow it, or else remove {excess} {unit}."
        );
    }
    let (_, unit) = profile.measure("");
    let advice = match largest_dependency {
        Some(part) => format!("Call less of `{}`: `--why ITEM` tells what keeps an item.", part.name),
        None => "Your solution is kept whole. Compute large tables at run time, and move unused code into the library.".to_owned(),
    };
    format!("It must lose {excess} {unit}, and `--minify` is not enough. {advice}")
}
