use crate::support::*;
use library::modint::{DynModInt as Mint, ModInt};
use library::number_theory::{gcd, is_prime};

type Matrix = library::matrix::Matrix<0>;

/// Dense, sparse, of low rank, or all -1.
fn any_matrix(height: usize, width: usize, random: &mut Random) -> Matrix {
    let dense = |n, m, random: &mut Random| Matrix::from_entries(n, m, residues(n * m, random));
    match random.below(6) {
        0 => Matrix::from_fn(height, width, |_, _| random.pick(&[0, 0, 0, 0, 1, 2, -1])),
        1 => {
            let rank = random.below(height.min(width) + 1);
            naive_product(&dense(height, rank, random), &dense(rank, width, random))
        }
        2 => Matrix::from_fn(height, width, |_, _| -1),
        _ => dense(height, width, random),
    }
}

fn naive_product(a: &Matrix, b: &Matrix) -> Matrix {
    let entry = |i, j| {
        a[i].iter()
            .zip(b.rows())
            .map(|(x, row): (&Mint, &[Mint])| x * row[j])
            .sum::<Mint>()
    };
    Matrix::from_fn(a.height(), b.width(), |i: usize, j: usize| entry(i, j))
}

/// Bird's algorithm, which never divides.
fn naive_determinant(a: &Matrix) -> Mint {
    let (size, mut x) = (a.height(), a.clone());
    for _ in 1..size {
        let upper = Matrix::from_fn(size, size, |i, j| match i == j {
            true => (i + 1..size).map(|k| x[k][k]).sum(),
            false => -x[i][j] * u8::from(i < j),
        });
        x = naive_product(&upper, a);
    }
    if size == 0 {
        Mint::one()
    } else {
        x[0][0]
    }
}

pub fn naive_rank(a: &Matrix) -> usize {
    let mut rows: Vec<_> = a.rows().map(<[_]>::to_vec).collect();
    let mut rank = 0;
    while let Some(row) = rows.pop() {
        let Some(pivot) = row.iter().position(|it| !it.is_zero()) else {
            continue;
        };
        for other in &mut rows {
            let factor = other[pivot] / row[pivot];
            other
                .iter_mut()
                .zip(&row)
                .for_each(|(x, y)| *x -= y * factor);
        }
        rank += 1;
    }
    rank
}

#[test]
fn products_are_naive_ones() {
    let random = &mut Random(1);
    let shapes = [
        [0, 3, 2],
        [2, 0, 3],
        [3, 2, 0],
        [1, 1, 1],
        [4, 4, 4],
        [5, 9, 7],
        [1, 200, 1],
        [9, 17, 33],
        [6, 530, 16],
    ];
    with_each_modulus(|_| {
        for [n, m, k] in shapes {
            let extreme = [[n, m], [m, k]].map(|[n, m]| Matrix::from_fn(n, m, |_, _| -1));
            for [a, b] in [
                [any_matrix(n, m, random), any_matrix(m, k, random)],
                extreme,
            ] {
                let expected = naive_product(&a, &b);
                on_every_path(|_| assert!(&a * &b == expected));
            }
        }
    });
}

#[test]
fn operators_and_powers_follow_the_entries() {
    let random = &mut Random(2);
    with_each_modulus(|_| {
        for size in [0, 1, 2, 6] {
            let [a, b] = [(); 2].map(|()| any_matrix(size, size, random));
            let expected = Matrix::from_fn(size, size, |i, j| a[i][j] * 3 - b[j][i] - a[i][j]);
            assert_eq!(&a * 3 - b.transpose() + -&a, expected);
            let mut power = Matrix::identity(size);
            for exponent in 0..9 {
                assert_eq!(a.pow(exponent), power);
                power *= &a;
            }
            assert_eq!(a.pow(u64::MAX), a.pow(u64::MAX / 3).pow(3));
        }
    });
}

#[test]
fn determinants_inverses_and_characteristic_polynomials_take_any_modulus() {
    let random = &mut Random(3);
    with_each_modulus(|modulus| {
        for size in (0..60).map(|i| i % 7).chain([11, 12, 19]) {
            let a = any_matrix(size, size, random);
            let (determinant, point) = (naive_determinant(&a), Mint::from(random.next()));
            let value = naive_determinant(&(Matrix::identity(size) * point - &a));
            on_every_path(|_| {
                assert_eq!(a.determinant(), determinant, "{a:?}");
                let unit = a.inverse().map(|inverse| naive_product(&inverse, &a));
                let has_inverse = gcd(determinant.value().into(), modulus.into()) == 1;
                assert_eq!(unit, has_inverse.then(|| Matrix::identity(size)), "{a:?}");
                let f = a.characteristic_polynomial();
                assert_eq!((f.len(), f[size]), (size + 1, Mint::one()));
                assert_eq!(
                    f.iter().rfold(Mint::zero(), |sum, it| sum * point + it),
                    value
                );
            });
        }
    });
}

#[test]
fn systems_have_all_their_solutions() {
    let random = &mut Random(4);
    with_each_modulus(|modulus| {
        for limit in [3, 5, 8, 40]
            .repeat(12)
            .into_iter()
            .filter(|_| is_prime(modulus.into()))
        {
            let (height, width) = (random.below(limit), random.below(limit));
            let a = any_matrix(height, width, random);
            let right = match random.below(2) {
                0 => residues(height, random),
                _ => a.apply(&residues(width, random)),
            };
            let joined =
                Matrix::from_fn(height, width + 1, |i, j| *a[i].get(j).unwrap_or(&right[i]));
            let (rank, joined_rank) = (naive_rank(&a), naive_rank(&joined));
            on_every_path(|_| {
                assert_eq!(a.rank(), rank);
                let Some(solutions) = a.solve(&right) else {
                    return assert_ne!(rank, joined_rank);
                };
                assert_eq!(a.apply(&solutions.particular), right);
                assert_eq!(solutions.kernel.len(), width - rank);
                assert_eq!(naive_rank(&Matrix::new(&solutions.kernel)), width - rank);
                assert!(solutions
                    .kernel
                    .iter()
                    .flat_map(|it| a.apply(it))
                    .all(Mint::is_zero));
            });
        }
    });
}

#[test]
fn wrong_sizes_and_moduli_are_refused() {
    type Matrix = library::matrix::Matrix<12>;
    let wide = || Matrix::zero(2, 3);
    assert_refused("cannot multiply 3 columns by 2 rows", || wide() * wide());
    assert_refused("cannot multiply 3 columns by 1 rows", || {
        wide().apply(&[ModInt::one()])
    });
    assert_refused("differ in size", || wide() + wide().transpose());
    assert_refused("square matrix, found 2 by 3", || wide().pow(0));
    assert_refused("square matrix", || wide().determinant());
    assert_refused("square matrix", || wide().inverse());
    assert_refused("square matrix", || wide().characteristic_polynomial());
    assert_refused("rank needs a prime modulus", || wide().rank());
    assert_refused("differ in length", || Matrix::new([vec![], vec![1]]));
    assert_refused("2 by 2 entries, found 0", || {
        Matrix::from_entries(2, 2, vec![])
    });
    assert_refused("out of range", || wide()[2][0]);
}
