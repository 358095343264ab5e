use crate::support::*;
use library::{bigint::BigInt, io::Io};

/// Random digits, or runs of nines and zeros, which make carries long and estimates wrong.
fn digits(len: usize, random: &mut Random) -> String {
    let mut text = String::from(random.pick(&["1", "9", "5"]));
    let longest_run = random.pick(&[0, 0, 30, len]);
    while text.len() < len {
        text += &match longest_run {
            0 => random.below(10).to_string(),
            _ => random
                .pick(&["0", "9"])
                .repeat(1 + random.below(longest_run)),
        };
    }
    text[..len].into()
}

fn big(text: &str) -> BigInt {
    text.parse().unwrap()
}

fn naive_product(a: &str, b: &str) -> String {
    let mut sums = vec![0u32; a.len() + b.len()];
    for (i, x) in a.bytes().rev().enumerate() {
        for (sum, y) in sums[i..].iter_mut().zip(b.bytes().rev()) {
            *sum += u32::from((x - b'0') * (y - b'0'));
        }
    }
    for i in 1..sums.len() {
        sums[i] += sums[i - 1] / 10;
    }
    let text: String = sums
        .iter()
        .rev()
        .map(|sum| char::from(b'0' + (sum % 10) as u8))
        .collect();
    text.trim_start_matches('0').into()
}

#[test]
fn small_numbers_act_as_i128_does() {
    let random = &mut Random(1);
    let mut any = || {
        let size = random.of_any_size(63) as i128 * random.of_any_size(63) as i128;
        let power = 10i128.pow(9 * random.below(5) as u32);
        random.pick(&[size, size, power, power - 1]) * random.pick(&[1, -1])
    };
    for _ in 0..5000 {
        let (x, y) = (any(), any());
        let (a, b) = (BigInt::from(x), BigInt::from(y));
        assert_eq!(format!("{a:>+45}"), format!("{x:>+45}"));
        assert_eq!(
            (a.cmp(&b), a.abs(), -&a),
            (x.cmp(&y), x.abs().into(), (-x).into())
        );
        assert_eq!((&a + &b, &a - y), ((x + y).into(), (x - y).into()));
        assert_eq!((&a * &b).to_i128(), x.checked_mul(y));
        if y != 0 {
            assert_eq!((&a / &b, &a % &b), ((x / y).into(), (x % y).into()));
            assert_eq!(a.rem_euclid(&b), x.rem_euclid(y).into());
        }
    }
    assert_eq!(BigInt::from(i128::MIN).to_i128(), Some(i128::MIN));
    assert_eq!(BigInt::from(u128::MAX).to_string(), u128::MAX.to_string());
}

#[test]
fn products_are_those_of_the_digits() {
    let random = &mut Random(2);
    for (n, m) in [
        (1, 900),
        (163, 163),
        (576, 576),
        (577, 600),
        (577, 3000),
        (1200, 1200),
    ] {
        for [a, b] in [
            [digits(n, random), digits(m, random)],
            [n, m].map(|len| "9".repeat(len)),
        ] {
            let expected = format!("-{}", naive_product(&a, &b));
            on_every_path(|_| assert!((big(&a) * -big(&b)).to_string() == expected));
        }
    }
}

#[test]
fn division_undoes_a_product_and_a_sum() {
    let random = &mut Random(3);
    let lens = [1, 9, 10, 19, 100, 432, 433, 442, 900, 1999, 5000];
    for _ in 0..400 {
        let [quotient, divisor] = [(); 2].map(|()| big(&digits(random.pick(&lens), random)));
        let rests = [0.into(), &divisor - 1, &divisor / 3];
        let rest = rests[random.below(3)].clone();
        assert!((&quotient * &divisor + &rest).div_rem(&divisor) == (quotient, rest));
    }
    assert_refused("the divisor is 0", || BigInt::from(1) / 0);
}

#[test]
fn powers_sums_and_products_of_many_are_repeated_steps() {
    let mut factorial = BigInt::from(1);
    (1..=1000).for_each(|i| factorial *= i);
    assert_eq!((1..=1000).product::<BigInt>(), factorial);
    assert_eq!(
        [-3; 2001].into_iter().product::<BigInt>(),
        BigInt::from(-3).pow(2001)
    );
    assert_eq!([&factorial; 7].into_iter().sum::<BigInt>(), factorial * 7);
    assert_eq!(
        [0, u64::MAX].map(|it| BigInt::default().pow(it)),
        [1.into(), 0.into()]
    );
}

#[test]
fn text_is_read_as_integers_are() {
    let long = digits(200_000, &mut Random(4));
    let (input, mut output) = (format!("-0 +007 -1000000000\r\n{long}"), Vec::new());
    let mut io = Io::over(input.as_bytes(), &mut output);
    let numbers: Vec<BigInt> = io.read_vec(4);
    io.print(numbers);
    drop(io);
    assert!(output == format!("0 7 -1000000000 {long}\n").as_bytes());
    for bad in ["", "-", "--1", "1.0", "1 ", "٣", "1:"] {
        assert!(bad.parse::<BigInt>().is_err(), "{bad}");
    }
    let read = |text: &str| Io::over(text.as_bytes(), std::io::sink()).read::<BigInt>();
    assert_refused("expected BigInt, found \"1e9\"", || read("1e9"));
    assert_refused("expected BigInt, found end of input", || read(" "));
}
