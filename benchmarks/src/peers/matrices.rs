//! Gauss's elimination, one row at a time.

use ac_library::modint::ModIntBase;
use ac_library::{ModInt, ModInt998244353 as Mint};

type Matrix = Vec<Vec<Mint>>;

/// Sums are reduced once, at the end.
pub fn product(a: &Matrix, b: &Matrix) -> Matrix {
    let columns =
        Vec::from_iter((0..b[0].len()).map(|j| Vec::from_iter(b.iter().map(|row| row[j]))));
    let dot = |xs: &[Mint], ys: &[Mint]| {
        let terms = xs
            .iter()
            .zip(ys)
            .map(|(x, y)| (x.val() as u64 * y.val() as u64) as u128);
        Mint::new(terms.sum::<u128>())
    };
    let row = |row: &Vec<Mint>| columns.iter().map(|column| dot(row, column)).collect();
    a.iter().map(row).collect()
}

/// The exponent must not be 0.
pub fn power(a: &Matrix, exponent: u64) -> Matrix {
    (0..exponent.ilog2()).rfold(a.clone(), |power, bit| match product(&power, &power) {
        square if exponent >> bit & 1 == 1 => product(&square, a),
        square => square,
    })
}

fn subtract<T: ModIntBase>(row: &mut [T], other: &[T], factor: T) {
    row.iter_mut()
        .zip(other)
        .for_each(|(x, &y)| *x -= y * factor);
}

/// The pivots' columns, and their product with the sign of the swaps.
fn eliminate(a: &mut Matrix, fully: bool) -> (Vec<usize>, Mint) {
    let (mut pivots, mut determinant) = (Vec::new(), Mint::new(1));
    for column in 0..a[0].len() {
        let rank = pivots.len();
        let Some(found) = (rank..a.len()).find(|&i| a[i][column].val() != 0) else {
            continue;
        };
        a.swap(rank, found);
        determinant *= a[rank][column] * if found == rank { 1 } else { -1 };
        let inverse = a[rank][column].inv();
        let pivot = Vec::from_iter(a[rank][column..].iter().map(|it| it * inverse));
        for row in &mut a[if fully { 0 } else { rank }..] {
            let factor = row[column];
            subtract(&mut row[column..], &pivot, factor);
        }
        a[rank][column..].copy_from_slice(&pivot);
        pivots.push(column);
    }
    (pivots, determinant)
}

pub fn determinant(mut a: Matrix) -> Mint {
    let (pivots, determinant) = eliminate(&mut a, false);
    determinant * u8::from(pivots.len() == a.len())
}

/// There must be one.
pub fn inverse(mut a: Matrix) -> Matrix {
    let size = a.len();
    for (i, row) in a.iter_mut().enumerate() {
        row.extend((0..size).map(|j| Mint::new(u8::from(i == j))));
    }
    eliminate(&mut a, true);
    a.iter().map(|row| row[size..].to_vec()).collect()
}

/// The dimension, a solution and a basis. There must be a solution.
pub fn solve(mut a: Matrix, right: &[Mint]) -> Matrix {
    let width = a[0].len();
    a.iter_mut().zip(right).for_each(|(row, &it)| row.push(it));
    let (pivots, _) = eliminate(&mut a, true);
    let mut lines = vec![vec![(width - pivots.len()).into()]];
    for column in (0..=width).rev().filter(|it| !pivots.contains(it)) {
        let mut vector = Vec::from_iter((0..width).map(|j| -Mint::new(u8::from(j == column))));
        pivots
            .iter()
            .zip(&a)
            .for_each(|(&j, row)| vector[j] = row[column]);
        lines.push(vector);
    }
    lines
}

/// Euclid's algorithm on pairs of rows.
pub fn composite_determinant(a: Vec<Vec<u32>>, modulus: u32) -> ModInt {
    ModInt::set_modulus(modulus);
    let mut rows = Vec::from_iter(
        a.into_iter()
            .map(|row| Vec::from_iter(row.into_iter().map(ModInt::raw))),
    );
    let mut determinant = ModInt::new(1);
    for column in 0..rows.len() {
        let (pivot, below) = rows[column..].split_first_mut().unwrap();
        for row in below {
            while row[column].val() != 0 {
                let times = pivot[column].val() / row[column].val();
                if times > 0 {
                    subtract(&mut pivot[column..], &row[column..], ModInt::raw(times));
                }
                std::mem::swap(pivot, row);
                determinant = -determinant;
            }
        }
        determinant *= pivot[column];
    }
    determinant
}

/// By Hessenberg's form.
pub fn characteristic(mut a: Matrix) -> Vec<Mint> {
    let size = a.len();
    for k in 1..size {
        let Some(found) = (k..size).find(|&i| a[i][k - 1].val() != 0) else {
            continue;
        };
        a.swap(k, found);
        a.iter_mut().for_each(|row| row.swap(k, found));
        let (pivot, inverse) = (a[k][k - 1..].to_vec(), a[k][k - 1].inv());
        let factors = Vec::from_iter(a[k + 1..].iter().map(|row| row[k - 1] * inverse));
        for (row, &factor) in a[k + 1..].iter_mut().zip(&factors) {
            subtract(&mut row[k - 1..], &pivot, factor);
        }
        for row in &mut a {
            let sum: Mint = row[k + 1..].iter().zip(&factors).map(|(x, y)| x * y).sum();
            row[k] += sum;
        }
    }
    let mut polynomials = vec![vec![Mint::new(1)]];
    for k in 0..size {
        let (mut next, mut chain) = (
            [&[Mint::new(0)], &polynomials[k][..]].concat(),
            Mint::new(1),
        );
        for (i, row) in a[..=k].iter().enumerate().rev() {
            subtract(&mut next, &polynomials[i], chain * row[k]);
            chain *= row[i.saturating_sub(1)];
        }
        polynomials.push(next);
    }
    polynomials.swap_remove(size)
}

pub fn bit_determinant(rows: &[String]) -> u8 {
    let word = |digits: &[u8]| {
        digits
            .iter()
            .rfold(0, |word, &digit| word << 1 | (digit & 1) as u64)
    };
    let mut rows = Vec::from_iter(
        rows.iter()
            .map(|row| Vec::from_iter(row.as_bytes().chunks(64).map(word))),
    );
    for column in 0..rows.len() {
        let (start, bit) = (column / 64, 1 << (column % 64));
        let Some(found) = rows.iter().position(|row| row[start] & bit != 0) else {
            return 0;
        };
        let pivot = rows.swap_remove(found);
        for row in rows.iter_mut().filter(|row| row[start] & bit != 0) {
            row[start..]
                .iter_mut()
                .zip(&pivot[start..])
                .for_each(|(x, y)| *x ^= y);
        }
    }
    1
}
