//! Counting: binomials to any modulus, inverses, Stirling numbers and partitions.
