use crate::support::*;
use library::modint::{set_modulus, ModInt};

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 {
        a
    } else {
        gcd(b, a % b)
    }
}

fn agrees_with_integers<const M: u32>() {
    let m = ModInt::<M>::modulus() as i128;
    let same = |residue: ModInt<M>, exact: i128| {
        assert_eq!(residue.value() as i128, exact.rem_euclid(m), "modulo {m}")
    };
    let mut random = Random(m as u64);
    for _ in 0..500 {
        let [a, b] = [0; 2].map(|_| {
            let any = random.next() as i128;
            random.pick(&[0, 1, m - 1, m / 2, any, any / 3]) % m
        });
        let (x, y) = (ModInt::<M>::from(a), ModInt::from(b));
        same(x + y, a + b);
        same(x - y, a - b);
        same(x * y, a * b);
        same(-x, -a);
        same(x * -3 + 5u8, 5 - 3 * a);
        same(1 - x, 1 - a);
        same(7usize * x + (-2i64 + y), 7 * a - 2 + b);
        same(ModInt::new(a - m), a);
        same([x, y, x].iter().sum(), a + b + a);
        same([x, y, x].iter().product(), a * b * a);
        let exponent = random.below(20) as u64;
        same(
            x.pow(exponent),
            (0..exponent).fold(1, |power, _| power * a % m),
        );
        assert_eq!(y.checked_inv().is_some(), gcd(b, m) == 1);
        let mut z = x;
        z += y;
        z *= y;
        z -= x;
        same(z, (a + b) * b - a);
        if gcd(b, m) == 1 {
            same(3u64 / y * y, 3);
            z /= y;
            same(z * y, (a + b) * b - a);
        }
        let wide = (random.next() as i64 as i128) << random.below(64);
        same(wide.to_string().parse().unwrap(), wide);
        assert_eq!(format!("{x} {y:?} {x:>12}"), format!("{a} {b} {a:>12}"));
    }
    macro_rules! extremes {
        ($($T:ty)*) => {$(
            same(<$T>::MIN.into(), <$T>::MIN as i128);
            same(ModInt::new(<$T>::MAX), <$T>::MAX as i128);
            same(<$T>::MIN * ModInt::new(1), <$T>::MIN as i128);
        )*};
    }
    extremes!(u8 u16 u32 u64 usize i8 i16 i32 i64 i128 isize);
    same(u128::MAX.into(), (u128::MAX % m as u128) as i128);
    same(std::iter::empty::<u8>().product(), 1);
}

#[test]
fn fixed_moduli_agree_with_integers() {
    agrees_with_integers::<1>();
    agrees_with_integers::<2>();
    agrees_with_integers::<360>();
    agrees_with_integers::<998_244_353>();
    agrees_with_integers::<{ (1 << 31) - 1 }>();
    agrees_with_integers::<{ 1 << 31 }>();
}

#[test]
fn run_time_moduli_agree_with_integers() {
    let mut random = Random(1);
    let any = (0..60).map(|_| random.of_any_size(31) as u32 + 1);
    for modulus in any.chain([1, 2, (1 << 31) - 1, 1 << 31]) {
        with_modulus(modulus, agrees_with_integers::<0>);
    }
}

#[test]
fn constants_are_reduced() {
    const VALUES: [ModInt<10>; 2] = [ModInt::constant(-3), ModInt::constant(i64::MAX)];
    assert_eq!(VALUES, [7.into(); 2]);
    assert_refused("fixed modulus", || ModInt::<0>::constant(1));
}

#[test]
fn only_decimals_parse() {
    for text in ["", "-", "+", "--1", "+-1", "1-", "1.0", " 1", "0x1", "１"] {
        assert!(text.parse::<ModInt<7>>().is_err(), "{text:?}");
    }
    assert_eq!("+008".parse(), Ok(ModInt::<7>::from(1)));
}

#[test]
fn misuse_is_named() {
    assert_refused("no inverse", || ModInt::<10>::from(1) / 5);
    assert_refused("no inverse: 5 modulo 10", || 1 / ModInt::<10>::from(5));
    assert_refused("2^31", || ModInt::<{ (1 << 31) + 1 }>::from(1));
    assert_refused("found 0", || set_modulus(0));
    assert_refused("found 2147483649", || set_modulus((1 << 31) + 1));
}

#[test]
#[allow(clippy::op_ref)]
fn references_work_on_either_side() {
    let (a, b) = (ModInt::<7>::new(3), ModInt::<7>::new(5));
    assert_eq!(
        [&a + &b, &a - b, &a * 2, &a / &b, -&a],
        [a + b, a - b, a * 2, a / b, -a]
    );
    assert_eq!([ModInt::zero(), ModInt::one()], [a - a, a / a]);
    assert!(ModInt::<1>::one().is_zero() && !a.is_zero());
}
