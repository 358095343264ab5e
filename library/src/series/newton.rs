//! Newton's iteration, which doubles the number of known terms at each step.

use super::terms::{zeros, MIN_SIZE};
use crate::modint::ModInt;

/// So many terms are found one at a time, before the first step.
pub const FIRST_TERMS: usize = MIN_SIZE;

/// Up to so many last terms are found one at a time too, which costs less than another step.
const LAST_TERMS: usize = 24;

/// How many terms are known after the last doubling towards `len`.
pub fn reach(len: usize) -> usize {
    len.saturating_sub(LAST_TERMS).next_power_of_two()
}

/// Finds `len` terms. `next_term` gives one from those before it, and `double` writes as many terms as
/// it is given.
pub fn iterate<const M: u32>(
    len: usize,
    next_term: impl Fn(&[ModInt<M>]) -> ModInt<M>,
    mut double: impl FnMut(&[ModInt<M>], &mut [ModInt<M>]),
) -> Vec<ModInt<M>> {
    let reach = reach(len);
    let (mut terms, mut known) = (zeros(len.max(reach)), 0);
    while known < len {
        if (FIRST_TERMS..reach).contains(&known) {
            let (low, high) = terms[..2 * known].split_at_mut(known);
            double(low, high);
            known *= 2;
        } else {
            terms[known] = next_term(&terms[..known]);
            known += 1;
        }
    }
    terms.truncate(len);
    terms
}
