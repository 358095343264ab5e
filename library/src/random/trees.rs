//! Random trees, as lists of edges.

use super::generator::Random;
use super::interval::Interval;

impl Random {
    /// The edges of a tree on a range of vertices, such as `1..=n` or `0..n`. Every labelled tree is
    /// as likely, so its depth is about the square root of `n`.
    ///
    /// Panics if the range is empty. Expected O(n).
    ///
    /// ```
    /// let edges = library::random::Random::new(1).tree(1..=5);
    /// assert_eq!(edges.len(), 4);
    /// ```
    #[track_caller]
    pub fn tree(&mut self, vertices: impl Interval<usize>) -> Vec<(usize, usize)> {
        // Aldous' construction. With random labels, it is uniform.
        self.tree_by(vertices, |random, child, len| {
            random.range(0..len).min(child - 1)
        })
    }

    /// As [`tree`](Self::tree), but each new vertex is joined to one of the `reach` vertices before
    /// it. A reach of 1 gives a path, a small one a deep tree, and `n` a depth of about log n.
    ///
    /// Panics if the range is empty, or `reach` is 0. Expected O(n).
    ///
    /// ```
    /// let path = library::random::Random::new(1).deep_tree(0..100, 1);
    /// assert!(path.iter().filter(|&&(a, b)| a == 7 || b == 7).count() <= 2);
    /// ```
    #[track_caller]
    pub fn deep_tree(
        &mut self,
        vertices: impl Interval<usize>,
        reach: usize,
    ) -> Vec<(usize, usize)> {
        assert!(reach > 0, "the reach is 0");
        self.tree_by(vertices, |random, child, _| {
            random.range(child.saturating_sub(reach)..child)
        })
    }

    /// Joins each vertex to an earlier one, then hides that order in labels and edges alike.
    #[track_caller]
    fn tree_by(
        &mut self,
        vertices: impl Interval<usize>,
        parent_of: impl Fn(&mut Self, usize, usize) -> usize,
    ) -> Vec<(usize, usize)> {
        let (first, len) = vertices.span();
        let (first, len) = (first as usize, len as usize);
        let labels = self.permutation((0..len).map(|i| first + i));
        let mut edges = Vec::with_capacity(len);
        for child in 1..len {
            let (a, b) = (labels[parent_of(self, child, len)], labels[child]);
            edges.push(if self.chance(0.5) { (a, b) } else { (b, a) });
        }
        self.shuffle(&mut edges);
        edges
    }
}
