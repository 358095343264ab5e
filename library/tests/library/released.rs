//! Forms that programs for the first release lean on. A new impl or name must not break them.

use library::{io::Io, modint::ModInt};

type Mint = ModInt<1_000_000_007>;

fn over(text: &str) -> Io<'_> {
    Io::over(text.as_bytes(), std::io::sink())
}

#[test]
#[allow(clippy::assign_op_pattern)]
fn types_are_still_inferred() {
    let mut io = over("5 3 1 2 4 7 8 6");
    let x: Mint = io.read();
    assert!(x.pow(io.read()) == 125.into() && x.pow(1 << 40) != 0.into());
    assert!("5".parse() == Ok(x) && x * Mint::from(1u128) == x && x != Default::default());
    assert_eq!((2 * x.value()).pow(2) + (10 - x.value()).count_ones(), 102);
    assert_eq!((1..=4).sum::<Mint>().value() / 2, 5);

    // Only an integer's single operator for references tells what these vectors hold.
    let mut total = 0u64;
    for term in &io.read_vec(3) {
        total = total + term;
    }
    let scaled: Vec<i64> = io.read_vec(2).iter().map(|value| 2i64 * value).collect();
    assert_eq!((total, scaled), (7, vec![14, 16]));
    assert_eq!(io.read_integers::<u8>(1), [6]);
}

mod own_traits {
    use super::{over, Mint};
    use library::io::{Io, Readable, Writable};

    struct Count(u32);

    impl Readable for Count {
        fn read(io: &mut Io) -> Self {
            Self(io.read())
        }
    }

    impl Writable for Count {
        fn write_to(&self, io: &mut Io) {
            self.0.write_to(io);
        }
    }

    impl From<Count> for Mint {
        fn from(count: Count) -> Self {
            count.0.into()
        }
    }

    impl std::ops::Mul<Mint> for Count {
        type Output = Mint;

        fn mul(self, residue: Mint) -> Mint {
            residue * self
        }
    }

    trait Root {
        fn sqrt(self) -> &'static str;
    }

    impl Root for Mint {
        fn sqrt(self) -> &'static str {
            "mine"
        }
    }

    #[test]
    fn a_users_impls_still_apply() {
        let (a, b): (Count, Count) = over("2 3").read();
        let product = a * (Mint::from(1) + b);
        assert_eq!(product.sqrt(), "mine");
        let mut output = Vec::new();
        let parts: [&dyn Writable; 2] = [&Count(1), &product];
        Io::over(std::io::empty(), &mut output).print(parts);
        assert_eq!(output, b"1 8\n");
    }
}

#[macro_use]
mod own_macros {
    macro_rules! debug {
        () => {
            "mine"
        };
    }
}

/// Names that contestants' own modules and other crates often export.
mod own_names {
    pub struct Usize1;
    pub struct Binomials;
    pub struct Random;
    pub const NAMES: usize = 4;

    pub fn inverses() {}
    pub fn pow_mod() {}
    pub fn mex() {}
    pub fn grundy() {}
}

#[allow(unused_imports)]
mod globs {
    use super::own_names::*;
    use library::games::{moore::*, nim::*, *};
    use library::{binomial::*, convolution::*, io::*, modint::*, simd::*, *};
    use std::io::*;

    #[test]
    fn glob_imports_gain_no_clashing_name() {
        assert_eq!(debug!(), "mine");
        assert_eq!(winning_move(&[3]), Some(Move { heap: 0, stones: 3 }));
        assert_eq!(count_losing::<101>(6, 3, 0, 1).value(), 9);
        let _ = (Usize1, Binomials, Random);
        let _: [fn(); NAMES] = [inverses, pow_mod, mex, grundy];
        let _: Option<Bytes<Empty>> = None;
    }
}
