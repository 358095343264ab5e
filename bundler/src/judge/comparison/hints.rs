//! Names the setting that would accept an output which is nearly the answer.

use super::rules::Rules;
use crate::judge::lines::{content, tokens};
use crate::workspace::settings::Settings;

/// A float that is further off is plainly wrong.
const LARGEST_EXPONENT: i32 = -2;
const SMALLEST_EXPONENT: i32 = -9;

/// For texts that differ under `rules`.
pub fn near_miss(rules: &Rules, answer: &[u8], output: &[u8]) -> Option<String> {
    let accepts = |rules: Rules| rules.first_difference(answer, output).is_none();
    let hint = |difference: &str, flag: &str, setting: &str| {
        let file = Settings::FILE;
        format!(
            "Only {difference}. If the problem allows that, pass {flag}, or set `{setting}` in {file}."
        )
    };
    if accepts(Rules {
        ignore_case: true,
        ..*rules
    }) {
        return Some(hint(
            "the case of letters differs",
            "--ignore-case",
            "ignore-case = true",
        ));
    }
    let within = |exponent: &i32| {
        let error = 10f64.powi(*exponent);
        accepts(Rules {
            tolerance: Some((error, error)),
            ..*rules
        })
    };
    // A tolerance would also accept other spacing, and large integers that differ.
    let pairs = tokens(content(answer)).zip(tokens(content(output)));
    let mut differing = pairs
        .filter(|(wanted, got)| !wanted.eq_ignore_ascii_case(got))
        .peekable();
    let is_float = |token: &[u8]| token.iter().any(|byte| b".eE".contains(byte));
    if rules.tolerance.is_some()
        || !within(&LARGEST_EXPONENT)
        || differing.peek().is_none()
        || !differing.all(|(wanted, got)| is_float(wanted) || is_float(got))
    {
        return None;
    }
    let exponent = (SMALLEST_EXPONENT..=LARGEST_EXPONENT).find(within)?;
    let difference = format!("the digits of floats differ, by at most 1e{exponent}");
    Some(hint(&difference, "--float-tolerance E", "float-tolerance"))
}
