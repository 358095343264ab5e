//! The denominator `1 - y g(x)` of Kinoshita and Li's method, and its halving.
//!
//! Multiplying `Q(x, y)` by `Q(-x, y)` leaves only even powers of x. Writing x for x^2 then halves the
//! terms in x, and doubles the degree in y, so each of the log n steps has the same size.
//!
//! A polynomial in x and y is stored as rows, one for each power of y. A row has `width` terms in x and
//! then as many zeros, so that rows do not mix in a product.

use super::elementwise::subtract;
use super::terms::{prefix, zeros, MIN_SIZE};
use crate::{modint::ModInt, transform::Spectrum};

/// The first width for series of `len` terms.
pub fn width_for(len: usize) -> usize {
    len.next_power_of_two().max(MIN_SIZE / 2)
}

/// Clears the second half of each row.
pub fn truncate_rows<const M: u32>(rows: &mut [ModInt<M>], width: usize) {
    for row in rows.chunks_mut(2 * width) {
        row[width..].fill(ModInt::default());
    }
}

/// For each width from `first_width` down to 2, that width and the denominator's spectrum. Every
/// spectrum has size `4 * first_width`. `g[0]` must be 0, so the denominator ends as 1.
pub fn denominators<const M: u32>(
    g: &[ModInt<M>],
    first_width: usize,
) -> impl Iterator<Item = (usize, Spectrum<M>)> + '_ {
    let (one, top) = (ModInt::from(1), 2 * first_width);
    let mut rows = zeros(2 * top);
    rows[0] = one;
    subtract(&mut rows[top..], prefix(g, first_width));
    (0..first_width.ilog2()).map(move |step| {
        let width = first_width >> step;
        let spectrum = Spectrum::new(&rows[..top + 2 * width], 2 * top);
        if width > 2 {
            let even = spectrum.times_reflected(&spectrum, 0);
            even.inverse_into(0, &mut rows[..top]);
            // The highest row has wrapped onto the lowest, which is just 1.
            rows.copy_within(..width, top);
            rows[top] -= one;
            rows[..width].fill(ModInt::default());
            rows[0] = one;
            truncate_rows(&mut rows[..top + width], width / 2);
        }
        (width, spectrum)
    })
}
