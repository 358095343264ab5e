//! The product tree of some points, for evaluation and interpolation.
//!
//! A node of d points stands for `Q`, the product of their `1 - point x`. Its *power sums* are the first
//! d terms of `R / Q`, where R is the remainder of f by the product of `x - point`, reversed. A child's
//! power sums are a middle product of its parent's with its sibling's Q, so going down needs no division.
//! Going up adds fractions, with the same spectra.

use super::leaves::Leaves;
use crate::series::quotient;
use crate::series::terms::{resized, size_for, zeros};
use crate::{modint::ModInt, transform::Spectrum};

pub struct Tree<const M: u32> {
    leaves: Leaves<M>,
    root: Node<M>,
    /// The root's Q.
    pub product: Vec<ModInt<M>>,
}

/// `None` for a leaf.
type Node<const M: u32> = Option<Box<Branch<M>>>;

/// The left child has as many points as half the size of the spectra, and the right has the rest.
struct Branch<const M: u32> {
    children: [Node<M>; 2],
    /// Of each child's Q.
    spectra: [Spectrum<M>; 2],
}

impl<const M: u32> Tree<M> {
    /// There must be a point.
    pub fn new(points: &[ModInt<M>]) -> Self {
        let leaves = Leaves::new(points);
        let (root, product) = build(&leaves.products(), leaves.degree);
        Self {
            leaves,
            root,
            product,
        }
    }

    /// `f` at each point, and then perhaps at some zeros.
    pub fn evaluate(&self, f: &[ModInt<M>]) -> Vec<ModInt<M>> {
        let degree = self.product.len() - 1;
        let mut reversed = resized(f, f.len().max(degree));
        reversed.reverse();
        let mut terms = quotient(&reversed, &self.product, reversed.len());
        let sums = &mut terms[reversed.len() - degree..];
        descend(&self.root, sums);
        self.leaves.values(sums)
    }

    /// The numerator of the sum of `weight / (1 - point x)`, over the root's Q.
    pub fn add_fractions(&self, weights: &[ModInt<M>]) -> Vec<ModInt<M>> {
        let mut numerators = self.leaves.fractions(weights);
        ascend(&self.root, &mut numerators);
        numerators
    }
}

/// The node over these leaves' products, and its own.
fn build<const M: u32>(leaves: &[ModInt<M>], leaf_degree: usize) -> (Node<M>, Vec<ModInt<M>>) {
    let count = leaves.len() / (leaf_degree + 1);
    if count == 1 {
        return (None, leaves.to_vec());
    }
    let degree = count * leaf_degree;
    let size = size_for(degree);
    let (left, right) = leaves.split_at(size / 2 / leaf_degree * (leaf_degree + 1));
    let [(left, left_spectrum), (right, right_spectrum)] = [left, right].map(|leaves| {
        let (child, product) = build(leaves, leaf_degree);
        (child, Spectrum::new(&product, size))
    });
    let mut product = zeros(degree + 1);
    let both = left_spectrum.times(&right_spectrum);
    both.inverse_into(0, &mut product[..size.min(degree + 1)]);
    if degree == size {
        // The highest coefficient has wrapped onto the constant, which is 1.
        product[degree] = product[0] - 1;
        product[0] = ModInt::from(1);
    }
    let branch = Branch {
        children: [left, right],
        spectra: [left_spectrum, right_spectrum],
    };
    (Some(Box::new(branch)), product)
}

/// Turns a node's power sums into those of its leaves.
fn descend<const M: u32>(node: &Node<M>, sums: &mut [ModInt<M>]) {
    let Some(branch) = node else { return };
    let [left_product, right_product] = &branch.spectra;
    let spectrum = Spectrum::new(sums, left_product.size());
    let (left, right) = sums.split_at_mut(spectrum.size() / 2);
    spectrum
        .times(right_product)
        .inverse_into(right.len(), left);
    spectrum.times(left_product).inverse_into(left.len(), right);
    drop(spectrum);
    descend(&branch.children[0], left);
    descend(&branch.children[1], right);
}

/// Turns the numerators of a node's leaves into the numerator of their sum.
fn ascend<const M: u32>(node: &Node<M>, numerators: &mut [ModInt<M>]) {
    let Some(branch) = node else { return };
    let [left_product, right_product] = &branch.spectra;
    let size = left_product.size();
    let (left, right) = numerators.split_at_mut(size / 2);
    ascend(&branch.children[0], left);
    ascend(&branch.children[1], right);
    let mut sum = Spectrum::new(left, size).times(right_product);
    sum.add_product(&Spectrum::new(right, size), left_product);
    sum.inverse_into(0, numerators);
}
