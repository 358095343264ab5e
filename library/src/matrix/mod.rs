//! Linear algebra: matrices of residues, matrices of bits, and bases under XOR.

mod bit_elimination;
mod bits;
#[cfg(feature = "vector-kernels")]
mod block;
mod characteristic;
mod determinant;
mod elimination;
mod operators;
mod product;
mod systems;
mod value;
mod xor_basis;

pub use bits::BitMatrix;
pub use systems::Solutions;
pub use value::Matrix;
pub use xor_basis::XorBasis;
