//! A call outside its constraints panics at the caller's line, and names the cause.

use crate::support::assert_refused;
use library::modint::ModInt;
use library::polynomial::{divide, interpolate, taylor_shift, Polynomial};
use library::recurrence::{berlekamp_massey, kth_term, quotient_term};
use library::series::{compose, compositional_inverse, exp, integral, inverse, log};
use library::series::{quotient, sqrt, Series};

/// Terms modulo a prime.
fn prime(terms: &[i32]) -> Vec<ModInt<7>> {
    terms.iter().map(|&term| term.into()).collect()
}

/// Terms modulo 5 * 7.
fn composite(terms: &[i32]) -> Vec<ModInt<35>> {
    terms.iter().map(|&term| term.into()).collect()
}

#[test]
fn a_divisor_with_no_inverse() {
    let (one, x) = (prime(&[1]), prime(&[0, 1]));
    let cause = "constant term is 0, which has no inverse modulo 7";
    assert_refused(cause, || inverse(&x, 1));
    assert_refused(cause, || inverse(&prime(&[]), 100));
    assert_refused(cause, || quotient(&x, &x, 100));
    assert_refused(cause, || quotient_term(&one, &x, 0));
    assert_refused("is 5, which has no", || inverse(&composite(&[5]), 1));
    assert_refused("zero polynomial", || divide(&one, &prime(&[0, 0])));
    let f = composite(&[1, 7]);
    assert_refused("highest coefficient is 7", || divide(&f, &f));
    let flat = prime(&[0, 0, 1]);
    assert_refused("of x is 0", || compositional_inverse(&flat, 2));
}

#[test]
fn a_wrong_constant_term() {
    let f = prime(&[2, 1]);
    assert_refused("starts with 1, found 2", || log(&f, 1));
    assert_refused("starts with 1, found 0", || log(&prime(&[]), 1));
    assert_refused("starts with 0, found 2", || exp(&f, 1));
    assert_refused("starts with 0, found 2", || compose(&f, &f, 1));
    assert_refused("0, found 2", || compositional_inverse(&f, 1));
}

#[test]
fn a_modulus_too_small_for_the_length() {
    let (x, ones) = (prime(&[0, 1]), prime(&[1; 8]));
    let cause = "the modulus 7 is too small for 8 terms";
    assert_refused(cause, || log(&ones, 8));
    assert_refused(cause, || exp(&x, 8));
    assert_refused(cause, || integral(&ones[..7]));
    assert_refused(cause, || compositional_inverse(&x, 8));
    assert_refused(cause, || taylor_shift(&ones, x[1]));
    assert_refused("at least 6", || exp(&composite(&[0, 1]), 6));
    assert_eq!(exp(&x, 7)[6] * 720, x[1]);
}

#[test]
fn a_modulus_that_is_not_prime() {
    let f = composite(&[1, 1]);
    assert_refused("prime modulus, found 35", || sqrt(&f, 2));
    assert_refused("prime modulus, found 35", || berlekamp_massey(&f));
    assert_refused("are equal", || interpolate(&composite(&[1, 6]), &f));
}

#[test]
fn points_and_terms_that_do_not_fit() {
    let (two, three) = (prime(&[1, 2]), prime(&[1, 2, 8]));
    assert_refused("2 points, found 3", || interpolate(&two, &three));
    assert_refused("are equal modulo 7", || interpolate(&three, &three));
    assert_refused("order 3 needs as many", || kth_term(&two, &three, 0));
}

#[test]
fn operators_and_methods_blame_their_caller_too() {
    let x = Series::<7>::x(8);
    assert_refused("no inverse", || &x / &x);
    assert_refused("no inverse", || 1 / x.clone());
    assert_refused("no inverse", || x.clone() / x.clone());
    assert_refused("the divisor is 0", || &x / 7);
    assert_refused("no inverse", || x.inv());
    assert_refused("starts with 1", || x.log());
    assert_refused("too small", || x.exp());
    let (f, zero) = (Polynomial::<7>::x(), Polynomial::default());
    assert_refused("zero polynomial", || &f / &zero);
    assert_refused("zero polynomial", || &f % zero.clone());
}
