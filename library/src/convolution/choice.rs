//! Which method `convolve` takes.

use super::job::Method;
use super::ntt;

/// The method for the modulus `M`. It branches on a constant, so a program compiles no method that
/// its modulus never takes, and a tight bundle leaves it out.
pub fn method_for<const M: u32>() -> Method {
    #[cfg(feature = "second-method")]
    if Modulus::<M>::LACKS_ROOTS {
        return faster_of_both;
    }
    ntt::product
}

#[cfg(feature = "second-method")]
struct Modulus<const M: u32>;

#[cfg(feature = "second-method")]
impl<const M: u32> Modulus<M> {
    /// With the roots for 2^20 leaves, one NTT serves every size that suits MTT.
    const LACKS_ROOTS: bool = !crate::transform::field::Field::suits(M, 1 << 20);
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
