//! The plan of Newton's iteration, which doubles the number of known terms at each step.

use super::terms::MIN_SIZE;

/// So many terms are found one at a time, before the first step.
pub const FIRST_TERMS: usize = MIN_SIZE;

/// Up to so many last terms are found one at a time too, which costs less than another step.
const LAST_TERMS: usize = 24;

/// How many of `len` terms are known after the last step: a power of two, or all.
pub fn reach(len: usize) -> usize {
    let doubled = len.saturating_sub(LAST_TERMS).next_power_of_two();
    doubled.max(FIRST_TERMS).min(len)
}

/// For each step towards `len` terms, how many are known before it and after it.
pub fn steps(len: usize) -> impl Iterator<Item = (usize, usize)> {
    let reach = reach(len);
    (0..)
        .map(|step| FIRST_TERMS << step)
        .take_while(move |&known| known < reach)
        .map(move |known| (known, reach.min(2 * known)))
}
