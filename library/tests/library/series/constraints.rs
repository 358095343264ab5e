//! A call outside its constraints panics at the caller's line, and names the cause.

use crate::support::{assert_refused, with_modulus};
use library::modint::DynModInt;
use library::polynomial::{divide, interpolate, taylor_shift, Polynomial};
use library::recurrence::{berlekamp_massey, kth_term, quotient_term};
use library::series::{compose, compositional_inverse, exp, integral, inverse, log};
use library::series::{quotient, sqrt, Series};

fn terms(values: &[i32]) -> Vec<DynModInt> {
    values.iter().map(|&value| value.into()).collect()
}

#[test]
fn a_divisor_with_no_inverse() {
    with_modulus(7, || {
        let (one, x) = (terms(&[1]), terms(&[0, 1]));
        let cause = "constant term is 0, which has no inverse modulo 7";
        assert_refused(cause, || inverse(&x, 1));
        assert_refused(cause, || inverse(&terms(&[]), 100));
        assert_refused(cause, || quotient(&x, &x, 100));
        assert_refused(cause, || quotient_term(&one, &x, 0));
        assert_refused("zero polynomial", || divide(&one, &terms(&[0, 0])));
        let flat = terms(&[0, 0, 1]);
        assert_refused("of x is 0", || compositional_inverse(&flat, 2));
    });
}

#[test]
fn a_wrong_constant_term() {
    with_modulus(7, || {
        let f = terms(&[2, 1]);
        assert_refused("starts with 1, found 2", || log(&f, 1));
        assert_refused("starts with 1, found 0", || log(&terms(&[]), 1));
        assert_refused("starts with 0, found 2", || exp(&f, 1));
        assert_refused("starts with 0, found 2", || compose(&f, &f, 1));
        assert_refused("with 0, found 2", || compositional_inverse(&f, 1));
    });
}

#[test]
fn a_modulus_too_small_for_the_length() {
    with_modulus(7, || {
        let (x, ones) = (terms(&[0, 1]), terms(&[1; 8]));
        let cause = "the modulus 7 is too small for 8 terms";
        assert_refused(cause, || log(&ones, 8));
        assert_refused(cause, || exp(&x, 8));
        assert_refused(cause, || integral(&ones[..7]));
        assert_refused(cause, || compositional_inverse(&x, 8));
        assert_refused(cause, || taylor_shift(&ones, x[1]));
    });
}

#[test]
fn a_modulus_that_is_not_prime() {
    with_modulus(5 * 7, || {
        let f = terms(&[1, 7]);
        assert_refused("prime modulus, found 35", || sqrt(&f, 2));
        assert_refused("prime modulus, found 35", || berlekamp_massey(&f));
        assert_refused("is 5, which has no", || inverse(&terms(&[5]), 1));
        assert_refused("highest coefficient is 7", || divide(&f, &f));
        assert_refused("at least 6", || log(&f, 6));
        assert_refused("are equal", || interpolate(&terms(&[1, 6]), &f));
    });
}

#[test]
fn points_and_terms_that_do_not_fit() {
    with_modulus(7, || {
        let (two, three) = (terms(&[1, 2]), terms(&[1, 2, 8]));
        assert_refused("2 points, found 3", || interpolate(&two, &three));
        assert_refused("are equal modulo 7", || interpolate(&three, &three));
        assert_refused("order 3 needs as many", || kth_term(&two, &three, 0));
    });
}

#[test]
fn operators_and_methods_blame_their_caller_too() {
    with_modulus(7, || {
        let x = Series::<0>::x(8);
        assert_refused("no inverse", || &x / &x);
        assert_refused("no inverse", || 1 / x.clone());
        assert_refused("no inverse", || x.clone() / x.clone());
        assert_refused("the divisor is 0", || &x / 7);
        assert_refused("no inverse", || x.inv());
        assert_refused("starts with 1", || x.log());
        assert_refused("too small", || x.exp());
        let (f, zero) = (Polynomial::<0>::x(), Polynomial::default());
        assert_refused("zero polynomial", || &f / &zero);
        assert_refused("zero polynomial", || &f % zero.clone());
    });
}
