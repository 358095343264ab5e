//! Products of two arrays. Each is checked by a random weight for each index, such that the weight of
//! two joined indices is the product of theirs.

use super::case::Case;
use super::field::{Field, POINT};

const BITS: usize = 20;

fn weighted(mut field: Field, header: &[u64], len: usize, weights: Vec<Vec<u64>>) -> Case {
    let (a, b) = (field.random(&[], len), field.random(&[], len));
    let total = |it: &Vec<u64>| field.times(field.dot(&a, it), field.dot(&b, it));
    let expected: Vec<_> = weights.iter().map(total).collect();
    Case::new(&[header, &a, &b], move |c| {
        field.holds(c, weights[0].len())
            && weights
                .iter()
                .map(|it| field.dot(c, it))
                .eq(expected.clone())
    })
}

pub fn plain(field: Field) -> Case {
    let len = 1 << 19;
    weighted(
        field,
        &[len as u64; 2],
        len,
        vec![field.powers(POINT, 2 * len - 1)],
    )
}

/// The weights for a few sets of bits, of which the first is empty.
fn by_sets(mut field: Field, weight: impl Fn(u64, u64) -> u64) -> Case {
    let sets = [0, 1, 2, 3].map(|_| field.bits() & field.bits() & ((1 << BITS) - 1));
    let weights = [0]
        .iter()
        .chain(&sets)
        .map(|&set| (0..1 << BITS).map(|i| weight(i, set)).collect());
    weighted(field, &[BITS as u64], 1 << BITS, weights.collect())
}

pub fn xor(field: Field) -> Case {
    by_sets(field, |i, set| {
        [1, field.prime - 1][(i & set).count_ones() as usize % 2]
    })
}

pub fn and(field: Field) -> Case {
    by_sets(field, |i, set| u64::from(i & set == set))
}

pub fn gcd(field: Field) -> Case {
    let len = 1_000_000;
    let multiples = |of: u64| (1..=len).map(|i| u64::from(i % of == 0)).collect();
    weighted(
        field,
        &[len],
        len as usize,
        [1, 2, 6, 97, 3600].map(multiples).into(),
    )
}

/// No weights suit it. So some entries are computed directly, one of each number of bits.
pub fn subset(mut field: Field) -> Case {
    let (a, b) = (field.random(&[], 1 << BITS), field.random(&[], 1 << BITS));
    let sets = (0..=BITS).map(|count| (0..count).map(|i| 1 << ((7 * i + count) % BITS)).sum());
    let direct = |set: usize| {
        let parts = std::iter::successors(Some(set), |&part| (part > 0).then(|| (part - 1) & set));
        let terms = parts.map(|part| field.times(a[part], b[set ^ part]));
        (set, terms.sum::<u64>() % field.prime)
    };
    let expected: Vec<_> = sets.map(direct).collect();
    Case::new(&[&[BITS as u64], &a, &b], move |c| {
        field.holds(c, 1 << BITS) && expected.iter().all(|&(set, sum)| c[set] == sum)
    })
}
