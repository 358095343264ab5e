//! Problems on decimal numbers, which are checked by their remainders.

use super::case::Case;
use super::field::Field;

const PRIME: u128 = (1 << 61) - 1;

fn number(field: &mut Field, digits: usize) -> String {
    let digit = |i| char::from(b'0' + (field.bits() % 10).max(u64::from(i == 0)) as u8);
    (0..digits).map(digit).collect()
}

/// `None` unless it is digits with no leading zero.
fn remainder(digits: &str) -> Option<u128> {
    let mut chars = digits.chars();
    let sum = chars.try_fold(0, |sum, digit| {
        Some((sum * 10 + digit.to_digit(10)? as u128) % PRIME)
    });
    sum.filter(|_| !digits.starts_with('0'))
}

pub fn product(mut field: Field) -> Case {
    let [a, b] = [2_000_000; 2].map(|digits| number(&mut field, digits));
    let expected = remainder(&a).unwrap() * remainder(&b).unwrap() % PRIME;
    Case::of_text(format!("1\n{a} -{b}\n"), move |output| {
        output.trim_end().strip_prefix('-').and_then(remainder) == Some(expected)
    })
}

pub fn division(mut field: Field) -> Case {
    let [a, b] = [2_000_000, 1_000_000].map(|digits| number(&mut field, digits));
    Case::of_text(format!("1\n{a} {b}\n"), move |output| {
        let (quotient, rest) = output.trim_end().split_once(' ').unwrap_or_default();
        let dividend = || Some((remainder(quotient)? * remainder(&b)? + remainder(rest)?) % PRIME);
        dividend() == remainder(&a) && (rest.len(), rest) < (b.len(), &b)
    })
}
