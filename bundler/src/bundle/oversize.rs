//! Explains a bundle that is over its judge's limit, and finds the best way out.

use super::bundler::{Bundle, Bundler};
use super::request::{Form, Layout, Shake};

const CRATES_SHOWN: usize = 6;
const MODULES_SHOWN: usize = 4;

/// `None` if it fits.
pub fn oversize(bundler: &mut Bundler, bundle: &Bundle) -> Option<String> {
    let judge = &bundle.graph.judge;
    let (size, unit) = judge.measure(&bundle.text);
    let limit = judge.source_limit.filter(|&limit| size > limit)?;
    let mut lines = vec![format!(
        "the bundle has {size} {unit}, over {}'s limit of {limit}. Its largest parts, in bytes:",
        judge.name
    )];
    for part in bundle.source_map.parts().iter().take(CRATES_SHOWN) {
        lines.push(format!("{:>9}  {}", part.bytes, part.name));
        let modules = part.modules.iter().take(MODULES_SHOWN);
        lines.extend(modules.map(|(module, bytes)| format!("{bytes:>13}  {module}")));
    }
    lines.push(way_out(bundler, bundle, size - limit));
    if judge.is_unconfirmed("source-limit") {
        lines.push(judge.how_to_override("source-limit"));
    }
    Some(lines.join("\n"))
}

fn way_out(bundler: &mut Bundler, bundle: &Bundle, excess: usize) -> String {
    let judge = &bundle.graph.judge;
    let largest_dependency = bundle
        .source_map
        .parts()
        .first()
        .filter(|part| !part.is_solution);
    match bundle.form.shake {
        Shake::Off if largest_dependency.is_some() => {
            return "Leave out `--no-shake`, so that unused code goes.".to_owned();
        }
        Shake::Names if largest_dependency.is_some() => {
            return "Tight shaking would remove more, but it needs code that compiles. `cargo ladder test` shows the errors.".to_owned();
        }
        _ => {}
    }
    let minified = Form {
        layout: Layout::Minified,
        ..bundle.form.clone()
    };
    if let Ok(minified) = bundler.render(&minified)
        && judge.has_room_for(&minified.text)
    {
        let (size, unit) = judge.measure(&minified.text);
        return format!(
            "With `--minify` it fits, in {size} {unit}. Use that if the judge's rules allow it, or else remove {excess} {unit}."
        );
    }
    let (_, unit) = judge.measure("");
    let advice = match largest_dependency {
        Some(part) => format!("Call less of `{}`: `--why ITEM` tells what keeps an item.", part.name),
        None => "Your solution is kept whole. Compute large tables at run time, and move unused code into the library.".to_owned(),
    };
    format!("It must lose {excess} {unit}, and `--minify` is not enough. {advice}")
}
