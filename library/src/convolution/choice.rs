//! Which method `convolve` takes.

use super::job::Method;
use super::ntt;

/// The method for the modulus `M`. It is a constant, so a program compiles no method that its
/// modulus never takes.
pub struct Choice<const M: u32>;

#[cfg(not(feature = "second-method"))]
impl<const M: u32> Choice<M> {
    pub const METHOD: Method = ntt::product;
}

#[cfg(feature = "second-method")]
impl<const M: u32> Choice<M> {
    /// With the roots for 2^20 leaves, one NTT serves every size that suits MTT.
    pub const METHOD: Method = match crate::transform::field::Field::suits(M, 1 << 20) {
        true => ntt::product,
        false => faster_of_both,
    };
}

/// MTT beats three primes, but not two.
#[cfg(feature = "second-method")]
fn faster_of_both(job: &mut super::job::Job) -> Vec<u32> {
    if ntt::primes_for(job).len() > 2 && super::mtt::suits(job) {
        super::mtt::product(job)
    } else {
        ntt::product(job)
    }
}
