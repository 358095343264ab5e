//! Eight lanes of `u32` for the short kernels, in far less code than the vector types take.

#[cfg(target_arch = "x86_64")]
use super::{compiled::with_avx2, instruction_set::InstructionSet};
use crate::memory::{cast, Plain};
use std::array::from_fn;

#[cfg(all(target_arch = "x86_64", feature = "intrinsics"))]
use std::arch::x86_64::{__m256i as Register, *};
#[cfg(not(all(target_arch = "x86_64", feature = "intrinsics")))]
type Register = [u32; 8];

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Octet(Register);

// SAFETY: a register has no padding, and any bits are a valid one.
unsafe impl Plain for Octet {}

impl Octet {
    #[inline(always)]
    pub fn new(lanes: [u32; 8]) -> Self {
        // SAFETY: both types are plain, and have the same size.
        unsafe { std::mem::transmute(lanes) }
    }
}

/// The arithmetic on octets, which wraps. It knows whether the processor has AVX2. Once the methods
/// are inlined that is a constant, and costs no branch.
#[derive(Clone, Copy)]
pub struct Alu {
    #[allow(dead_code)]
    has_avx2: bool,
}

/// Returns what the intrinsics give, if the processor has them.
macro_rules! if_avx2 {
    ($alu:ident, $result:expr) => {
        #[cfg(all(target_arch = "x86_64", feature = "intrinsics"))]
        if $alu.has_avx2 {
            // SAFETY: the processor has AVX2, and these intrinsics touch no memory.
            return unsafe { $result };
        }
    };
}

macro_rules! lanewise {
    ($($method:ident: $intrinsic:ident, $scalar:ident;)*) => {$(
        #[inline(always)]
        pub fn $method(self, x: Octet, y: Octet) -> Octet {
            if_avx2!(self, Octet($intrinsic(x.0, y.0)));
            zip(x, y, u32::$scalar)
        }
    )*};
}

impl Alu {
    /// Runs a closure, which must be `#[inline(always)]`.
    pub fn run(body: impl FnOnce(Self)) {
        #[cfg(target_arch = "x86_64")]
        if InstructionSet::active() != InstructionSet::Portable {
            // SAFETY: every other set includes AVX2.
            return unsafe {
                with_avx2(
                    #[inline(always)]
                    || body(Self { has_avx2: true }),
                )
            };
        }
        body(Self { has_avx2: false })
    }

    lanewise! {
        add: _mm256_add_epi32, wrapping_add;
        sub: _mm256_sub_epi32, wrapping_sub;
        mul: _mm256_mullo_epi32, wrapping_mul;
        min: _mm256_min_epu32, min;
    }

    /// The high half of each product.
    #[inline(always)]
    pub fn mul_high(self, x: Octet, factor: u32) -> Octet {
        let factor = Octet::new([factor; 8]);
        if_avx2!(self, {
            let odd = _mm256_mul_epu32(_mm256_shuffle_epi32(x.0, 0xF5), factor.0);
            let even = _mm256_shuffle_epi32(_mm256_mul_epu32(x.0, factor.0), 0xF5);
            Octet(_mm256_blend_epi32(even, odd, 0xAA))
        });
        zip(x, factor, |x, y| ((x as u64 * y as u64) >> 32) as u32)
    }

    /// The low and the high halves of the sums of `window[16 + i] * window[8 + lane - i]`, over eight `i`.
    #[inline(always)]
    pub fn sliding_sums(self, window: &[Octet; 3]) -> [Octet; 2] {
        let window: &[u32] = cast(window);
        if_avx2!(self, {
            let mut sums = [_mm256_setzero_si256(); 2];
            for i in 0..8 {
                for (parity, sum) in sums.iter_mut().enumerate() {
                    let terms = Octet::new(cast(&window[8 + parity - i..])[0]);
                    let factor = Octet::new([window[16 + i]; 8]);
                    *sum = _mm256_add_epi64(*sum, _mm256_mul_epu32(terms.0, factor.0));
                }
            }
            let [even, odd] = sums;
            [
                Octet(_mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xAA)),
                Octet(_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA)),
            ]
        });
        let term = |lane: usize, i: usize| window[16 + i] as u64 * window[8 + lane - i] as u64;
        let sums: [u64; 8] = from_fn(|lane| (0..8).map(|i| term(lane, i)).sum());
        [0, 32].map(|shift| Octet::new(sums.map(|sum| (sum >> shift) as u32)))
    }
}

/// Inlined beside intrinsics, it would keep their operands out of registers.
#[cfg_attr(all(target_arch = "x86_64", feature = "intrinsics"), inline(never))]
fn zip(x: Octet, y: Octet, operation: impl Fn(u32, u32) -> u32) -> Octet {
    let pair = [x, y];
    let lanes: &[u32] = cast(&pair);
    Octet::new(from_fn(|i| operation(lanes[i], lanes[8 + i])))
}
