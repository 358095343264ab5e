//! `Series` and `Polynomial`, in the formulas that a solution would type.

use library::{io::Io, modint::ModInt, polynomial::Polynomial, series::Series};

const P: u32 = 1_000_000_007;
type Mint = ModInt<P>;

fn series(terms: &[i64]) -> Series<P> {
    Series::new(terms.iter().copied(), terms.len())
}

fn polynomial(coefficients: &[i64]) -> Polynomial<P> {
    Polynomial::new(coefficients.iter().copied())
}

/// The counts that an exponential generating function stands for.
fn labelled(f: Series<P>) -> Series<P> {
    let count = |n| f[n] * (1..=n).product::<Mint>();
    Series::new((0..).map(count), f.len())
}

#[test]
fn formulas_give_known_sequences() {
    let x = Series::<P>::x(7);
    assert_eq!(&x / (1 - &x - &x * &x), series(&[0, 1, 1, 2, 3, 5, 8]));
    assert_eq!(1 / (1 - &x).pow(3), series(&[1, 3, 6, 10, 15, 21, 28]));
    let catalan = series(&[0, 1, 1, 2, 5, 14, 42]);
    assert_eq!((1 - (1 - 4 * &x).sqrt().unwrap()) / 2, catalan);
    assert_eq!((&x - x.pow(2)).compositional_inverse(), catalan);
    let bell = series(&[1, 1, 2, 5, 15, 52, 203]);
    assert_eq!(labelled(x.exp().compose(&(x.exp() - 1))), bell);
    let derangements = series(&[1, 0, 1, 2, 9, 44, 265]);
    assert_eq!(labelled((-&x).exp() * (1 - &x).inv()), derangements);
    assert_eq!(labelled(-(1 - &x).log()), series(&[0, 1, 1, 2, 6, 24, 120]));
    assert_eq!(x.exp().derivative().integral() + 1, x.exp());
}

#[test]
fn a_result_has_the_terms_of_the_shorter_side() {
    let (long, short) = (series(&[1, 2, 3, 4]), series(&[1, 5]));
    assert_eq!(&long + &short, series(&[2, 7]));
    assert_eq!(&short - &long, series(&[0, 3]));
    assert_eq!(&long * short.clone(), series(&[1, 7]));
    assert_eq!(long.clone() / &short, series(&[1, -3]));
    assert_eq!(long.compose(&(short - 1)), series(&[1, 10]));
    assert_eq!((2 + series(&[]) * 3).exp().inv(), series(&[]));
}

#[test]
fn scalars_of_any_type_and_assignments() {
    let mut f = series(&[1, 2]);
    f += Mint::from(2);
    f *= 10usize;
    f -= 1u64 << 4;
    f /= 2i64;
    f[1] += 1;
    f *= f.clone();
    assert_eq!(f, series(&[49, 154]));
}

#[test]
fn polynomials_never_end_with_a_zero() {
    let x = Polynomial::<P>::x();
    let f = (&x + 1) * (&x - 1);
    assert_eq!(
        (f.degree(), &f[..]),
        (Some(2), &[-1, 0, 1].map(Mint::from)[..])
    );
    assert_eq!((&f - &x * &x).degree(), Some(0));
    assert_eq!((&f * P).degree(), None);
    assert_eq!(&f + -&f, Polynomial::default());
    assert_eq!(polynomial(&[5, 0, 0]), 5 + x * P);
    assert_eq!(polynomial(&[5]).derivative().degree(), None);
}

#[test]
fn polynomial_operations() {
    let x = Polynomial::<P>::x();
    let f: Polynomial<P> = (1..=3).map(|i| i - &x).product();
    assert_eq!(f, polynomial(&[6, -11, 6, -1]));
    let g = polynomial(&[1, 0, 1]);
    assert_eq!(f.div_rem(&g), (&f / &g, &f % &g));
    assert_eq!((&f / &g, &f % g), (6 - &x, -10 * &x));
    assert_eq!(f.taylor_shift(2), polynomial(&[0, 1, 0, -1]));
    let points = [0, 4, 5, 6, 7].map(Mint::from);
    assert_eq!(f.evaluate(&points), points.map(|point| f.at(point)));
    assert_eq!(Polynomial::interpolate(&points, &f.evaluate(&points)), f);
}

#[test]
fn both_are_read_and_printed_as_their_coefficients() {
    let mut output = Vec::new();
    let mut io = Io::over("1 2 0 3 4 0".as_bytes(), &mut output);
    let (f, g) = (
        Series::<P>::from(io.read_vec(3)),
        Polynomial::<P>::from(io.read_vec(3)),
    );
    io.print(&f);
    io.print(g);
    io.print_integers(&f);
    drop(io);
    assert_eq!(output, b"1 2 0\n3 4\n1 2 0\n");
}
