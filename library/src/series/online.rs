//! A product whose factors arrive one term at a time.
//!
//! Each pair `f[i] g[j]` is counted by the smaller of its indices. Below `NEAR`, the pair is added
//! directly when its term is due. From a power of two p to below 2p, it is part of a product of two
//! blocks of p terms, which is taken as soon as both are complete.

use super::elementwise::{add, product_term};
use super::terms::{prefix, suffix, term, zeros, MIN_SIZE};
use crate::{modint::ModInt, transform::Spectrum};

const NEAR: usize = MIN_SIZE / 2;

/// The product `f g`, for when later terms of f and g depend on earlier terms of the product. This is
/// also called relaxed multiplication.
///
/// It takes any modulus. The first n terms cost O(n log^2 n) in all.
///
/// ```
/// use library::{modint::ModInt, series::OnlineConvolution};
///
/// // Catalan numbers: c[n + 1] is term n of c * c.
/// let (mut square, mut catalan) = (OnlineConvolution::new(), ModInt::<101>::from(1));
/// for _ in 0..5 {
///     catalan = square.push(catalan, catalan);
/// }
/// assert_eq!(catalan.value(), 42);
/// ```
#[derive(Clone, Default)]
pub struct OnlineConvolution<const M: u32> {
    f: Vec<ModInt<M>>,
    g: Vec<ModInt<M>>,
    /// The sums of the products of blocks so far.
    far: Vec<ModInt<M>>,
    /// For each p, the spectra of size 2p of `f[p..2p]` and `g[p..2p]`.
    early_blocks: Vec<[Spectrum<M>; 2]>,
}

impl<const M: u32> OnlineConvolution<M> {
    /// A product of two series that have no terms yet. O(1).
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next terms, `f[i]` and `g[i]`, and returns term i of `f g`. Amortized O(log^2 i).
    pub fn push(&mut self, f_term: ModInt<M>, g_term: ModInt<M>) -> ModInt<M> {
        let index = self.f.len();
        self.f.push(f_term);
        self.g.push(g_term);
        let mut sum = term(&self.far, index) + product_term(prefix(&self.f, NEAR), &self.g, index);
        if index >= NEAR {
            sum += product_term(prefix(&self.g, NEAR), suffix(&self.f, NEAR), index - NEAR);
        }
        let (len, mut level) = (index + 1, 0);
        while len % (NEAR << level) == 0 && len > NEAR << level {
            self.add_last_blocks(level);
            level += 1;
        }
        sum
    }

    /// Multiplies the block that each factor has just completed by the other's early block.
    fn add_last_blocks(&mut self, level: usize) {
        let (len, block) = (self.f.len(), NEAR << level);
        let [f, g] = [&self.f, &self.g].map(|all| Spectrum::new(&all[len - block..], 2 * block));
        let product = if let Some([early_f, early_g]) = self.early_blocks.get(level) {
            let mut product = f.times(early_g);
            product.add_product(&g, early_f);
            product
        } else {
            let product = f.times(&g);
            self.early_blocks.push([f, g]);
            product
        };
        let mut terms = zeros(2 * block);
        product.inverse_into(0, &mut terms);
        let end = self.far.len().max(len + terms.len());
        self.far.resize(end, ModInt::default());
        add(&mut self.far[len..], &terms);
    }
}
