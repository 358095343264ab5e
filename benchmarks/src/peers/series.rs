//! Newton's iteration by whole products, and Kinoshita and Li's composition.

use ac_library::{ModInt998244353 as Mint, convolution};

pub fn resized(f: &[Mint], len: usize) -> Vec<Mint> {
    let mut f = f[..len.min(f.len())].to_vec();
    f.resize(len, Mint::new(0));
    f
}

pub fn multiply(f: &[Mint], g: &[Mint], len: usize) -> Vec<Mint> {
    let product = convolution(&f[..len.min(f.len())], &g[..len.min(g.len())]);
    resized(&product, len)
}

/// `f(-x)`.
pub fn reflected(f: &[Mint]) -> Vec<Mint> {
    let signed = |(i, &term): (usize, &Mint)| if i % 2 == 0 { term } else { -term };
    f.iter().enumerate().map(signed).collect()
}

pub fn derivative(f: &[Mint]) -> Vec<Mint> {
    (1..f.len()).map(|i| f[i] * i).collect()
}

fn reciprocals(len: usize) -> Vec<Mint> {
    let (modulus, mut table) = (Mint::modulus() as usize, vec![Mint::new(1); len]);
    for i in 2..len {
        table[i] = -table[modulus % i] * (modulus / i);
    }
    table
}

/// Doubles the terms from `first` until there are `len`. `step` gives the terms of a new length.
fn newton(first: Mint, len: usize, step: impl Fn(&[Mint], usize) -> Vec<Mint>) -> Vec<Mint> {
    let mut g = vec![first];
    while g.len() < len {
        g = step(&g, len.min(2 * g.len()));
    }
    g
}

/// `2 g - f g^2`.
pub fn inverse(f: &[Mint], len: usize) -> Vec<Mint> {
    newton(f[0].inv(), len, |g, len| {
        let excess = multiply(f, &convolution(g, g), len);
        let doubled = resized(g, len).into_iter().map(|term| term + term);
        doubled.zip(excess).map(|(a, b)| a - b).collect()
    })
}

pub fn log(f: &[Mint], len: usize) -> Vec<Mint> {
    let slope = multiply(&derivative(f), &inverse(f, len), len - 1);
    let table = reciprocals(len);
    let terms = (1..len).map(|i| slope[i - 1] * table[i]);
    [Mint::new(0)].into_iter().chain(terms).collect()
}

/// `g (1 + f - log g)`.
pub fn exp(f: &[Mint], len: usize) -> Vec<Mint> {
    newton(Mint::new(1), len, |g, len| {
        let mut factor: Vec<_> = f.iter().zip(log(g, len)).map(|(a, b)| a - b).collect();
        factor[0] += 1;
        multiply(g, &factor, len)
    })
}

fn scaled(f: &[Mint], factor: Mint) -> Vec<Mint> {
    f.iter().map(|term| term * factor).collect()
}

/// `(f / f[0])^exponent`.
fn unit_power(f: &[Mint], exponent: Mint) -> Vec<Mint> {
    let log = log(&scaled(f, f[0].inv()), f.len());
    exp(&scaled(&log, exponent), f.len())
}

/// `f[0]` must not be 0.
pub fn power(f: &[Mint], exponent: u64) -> Vec<Mint> {
    scaled(&unit_power(f, exponent.into()), f[0].pow(exponent))
}

/// `(g + f / g) / 2`. There must be a root, and it must not be 0.
pub fn sqrt(f: &[Mint]) -> Vec<Mint> {
    let zeros = f.iter().take_while(|term| term.val() == 0).count();
    let first = library::number_theory::sqrt_mod(f[zeros].val().into(), Mint::modulus().into());
    let half = Mint::new(2).inv();
    let root = newton(
        first.expect("a square").into(),
        f.len() - zeros / 2,
        |g, len| {
            let quotient = multiply(&f[zeros..], &inverse(g, len), len);
            let pairs = resized(g, len).into_iter().zip(quotient);
            pairs.map(|(a, b)| (a + b) * half).collect()
        },
    );
    [vec![Mint::new(0); zeros / 2], root].concat()
}

/// Rows of `2 * width` terms in x, one for each power of y, with the second half of each cleared.
fn truncated(mut rows: Vec<Mint>, width: usize) -> Vec<Mint> {
    rows.resize(rows.len().next_multiple_of(2 * width), Mint::new(0));
    rows.chunks_mut(2 * width)
        .for_each(|row| row[width..].fill(Mint::new(0)));
    rows
}

/// The terms of one parity in x of `p(x, y) q(-x, y)`.
fn halved(p: &[Mint], q: &[Mint], parity: usize, width: usize) -> Vec<Mint> {
    let product = convolution(&p[..p.len() - width], &reflected(&q[..q.len() - width]));
    truncated(
        product.into_iter().skip(parity).step_by(2).collect(),
        width / 2,
    )
}

/// `1 - y g(x)`.
fn denominator(g: &[Mint], width: usize) -> Vec<Mint> {
    let rows = [vec![Mint::new(1)], scaled(g, Mint::new(-1))];
    rows.map(|row| resized(&row, 2 * width)).concat()
}

pub fn compose(f: &[Mint], g: &[Mint]) -> Vec<Mint> {
    /// The highest rows of `f(1 / y) / q`.
    fn rows(f: &[Mint], q: &[Mint], width: usize) -> Vec<Mint> {
        let spread = |&term: &Mint| [term, Mint::new(0)];
        if width == 1 {
            return f.iter().rev().flat_map(spread).collect();
        }
        let below = rows(f, &halved(q, q, 0, width), width / 2);
        let numerator: Vec<_> = below.iter().flat_map(spread).collect();
        let product = convolution(&numerator, &reflected(q));
        truncated(product[below.len()..numerator.len()].to_vec(), width)
    }
    let width = f.len().next_power_of_two();
    resized(
        &rows(&resized(f, width), &denominator(g, width), width),
        f.len(),
    )
}

pub fn compositional_inverse(f: &[Mint]) -> Vec<Mint> {
    let (len, mut width) = (f.len(), f.len().next_power_of_two());
    let (mut p, mut q) = (resized(&[], 2 * width), denominator(f, width));
    p[width - len] = Mint::new(1);
    while width > 1 {
        (p, q) = (halved(&p, &q, 1, width), halved(&q, &q, 0, width));
        width /= 2;
    }
    let table = reciprocals(len);
    let power: Vec<_> = (1..len).rev().map(|i| p[2 * i] * table[i]).collect();
    let root = unit_power(&power, -table[len - 1]);
    [vec![Mint::new(0)], scaled(&root, f[1].inv())].concat()
}
