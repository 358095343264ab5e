//! Convolution by tfhe-ntt, used as well as we know how.

use tfhe_ntt::prime32::Plan;

const FRIENDLY: u32 = 998_244_353;
const UNFRIENDLY: u32 = 1_000_000_007;

/// The largest primes below 2^30 that have the roots for 2^20 coefficients.
const P: u64 = 1_012_924_417;
const Q: u64 = 1_004_535_809;
const R: u64 = 998_244_353;

/// tfhe-ntt's plans and buffers, which are made before the timing starts.
pub struct Tfhe {
    parts: Vec<(Plan, Vec<u32>)>,
    scratch: Vec<u32>,
    product: Vec<u32>,
}

impl Tfhe {
    /// For operands of `len` coefficients, up to 2^19.
    pub fn plan(len: usize, modulus: u32) -> Self {
        let primes = match modulus {
            FRIENDLY => vec![FRIENDLY],
            _ => vec![P as u32, Q as u32, R as u32],
        };
        let part = |prime| (Plan::try_new(2 * len, prime).unwrap(), vec![0; 2 * len]);
        Self {
            parts: primes.into_iter().map(part).collect(),
            scratch: vec![0; 2 * len],
            product: vec![0; 2 * len],
        }
    }

    /// Only the transforms and the pointwise product, of operands taken as already reduced.
    pub fn transforms(&mut self, a: &[u32], b: &[u32]) {
        for (plan, part) in &mut self.parts {
            for (buffer, values) in [(&mut *part, a), (&mut self.scratch, b)] {
                buffer[..values.len()].copy_from_slice(values);
                buffer[values.len()..].fill(0);
                plan.fwd(buffer);
            }
            plan.mul_assign_normalize(part, &self.scratch);
            plan.inv(part);
        }
    }

    /// The product that the last `transforms` left, recombined if there are three primes.
    pub fn product(&mut self) -> &[u32] {
        let [(_, x), (_, y), (_, z)] = &self.parts[..] else {
            return &self.parts[0].1;
        };
        let inverse = |x: u64, prime: u64| ac_library::inv_mod(x as i64, prime as i64) as u64;
        let (by_p, by_pq) = (inverse(P, Q), inverse(P * Q, R));
        for (i, value) in self.product.iter_mut().enumerate() {
            let low = x[i] as u64 + (y[i] as u64 + 5 * Q - x[i] as u64) * by_p % Q * P;
            let high = (z[i] as u64 + R - low % R) * by_pq % R;
            *value = ((low + high * (P * Q % UNFRIENDLY as u64)) % UNFRIENDLY as u64) as u32;
        }
        &self.product
    }
}
