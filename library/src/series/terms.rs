//! Slices of coefficients, which zeros follow.

use crate::{memory, modint::ModInt};

/// The smallest size of a transform.
pub const MIN_SIZE: usize = 64;

/// The smallest size of a transform that holds `len` coefficients.
pub fn size_for(len: usize) -> usize {
    len.next_power_of_two().max(MIN_SIZE)
}

pub fn zeros<const M: u32>(len: usize) -> Vec<ModInt<M>> {
    ModInt::from_values(memory::zeroed(len))
}

/// The coefficient of `x^index`.
pub fn term<const M: u32>(f: &[ModInt<M>], index: usize) -> ModInt<M> {
    f.get(index).copied().unwrap_or_default()
}

/// The first `len` items, or all if there are fewer.
pub fn prefix<T>(f: &[T], len: usize) -> &[T] {
    &f[..len.min(f.len())]
}

/// The items from `start` on, if there are any.
pub fn suffix<T>(f: &[T], start: usize) -> &[T] {
    &f[start.min(f.len())..]
}

/// Exactly `len` coefficients.
pub fn resized<const M: u32>(f: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    let mut copy = memory::reserved(len);
    copy.extend_from_slice(prefix(f, len));
    copy.resize(len, ModInt::default());
    copy
}

pub fn reversed<const M: u32>(f: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let mut copy = memory::reserved(f.len());
    copy.extend(f.iter().rev());
    copy
}

/// The lowest power of x whose coefficient is not zero.
pub fn order<const M: u32>(f: &[ModInt<M>]) -> Option<usize> {
    f.iter().position(|term| term.value() != 0)
}

/// The coefficients up to the last that is not zero.
pub fn trimmed<const M: u32>(f: &[ModInt<M>]) -> &[ModInt<M>] {
    let degree = f.iter().rposition(|term| term.value() != 0);
    &f[..degree.map_or(0, |degree| degree + 1)]
}

/// Turns `f(x)` into `f(-x)`.
pub fn reflect<const M: u32>(f: &mut [ModInt<M>]) {
    for pair in f.chunks_exact_mut(2) {
        pair[1] = -pair[1];
    }
}

/// `f x^shift`.
pub fn shifted<const M: u32>(mut f: Vec<ModInt<M>>, shift: usize) -> Vec<ModInt<M>> {
    f.resize(f.len() + shift, ModInt::default());
    f.rotate_right(shift);
    f
}
