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

/// Clears the second half of each row. Rows may be very short, so this is one loop over all terms.
pub fn truncate_rows<const M: u32>(rows: &mut [ModInt<M>], width: usize) {
    for (term, index) in ModInt::as_values_mut(rows).iter_mut().zip(0u32..) {
        *term = if index & width as u32 == 0 { *term } else { 0 };
    }
}

pub struct Denominator<const M: u32> {
    pub width: usize,
    /// Where the highest row starts. That never changes.
    top: usize,
    rows: Vec<ModInt<M>>,
}

impl<const M: u32> Denominator<M> {
    /// `g[0]` must be 0, so that the denominator is 1 when its width is.
    pub fn new(g: &[ModInt<M>], width: usize) -> Self {
        let top = 2 * width;
        let mut rows = zeros(2 * top);
        rows[0] = ModInt::from(1);
        subtract(&mut rows[top..], prefix(g, width));
        Self { width, top, rows }
    }

    pub fn rows(&self) -> &[ModInt<M>] {
        &self.rows[..self.top + 2 * self.width]
    }

    /// Its size is four times the first width.
    pub fn spectrum(&self) -> Spectrum<M> {
        Spectrum::new(self.rows(), 2 * self.top)
    }

    /// Takes one step. The last leaves no rows worth reading.
    pub fn halve(&mut self, spectrum: &Spectrum<M>) {
        let (width, top, rows) = (self.width, self.top, &mut self.rows);
        self.width /= 2;
        if width == 2 {
            return;
        }
        let even = spectrum.times_reflected(spectrum, 0);
        even.inverse_into(0, &mut rows[..top]);
        // The highest row has wrapped onto the lowest, which is just 1.
        rows.copy_within(..width, top);
        rows[top] -= ModInt::from(1);
        rows[..width].fill(ModInt::default());
        rows[0] = ModInt::from(1);
        truncate_rows(&mut rows[..top + width], width / 2);
    }
}
