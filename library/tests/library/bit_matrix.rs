use crate::{matrix::naive_rank, support::*};
use library::matrix::{BitMatrix, Matrix, XorBasis};
use std::collections::BTreeSet;

const SIZES: [usize; 10] = [0, 1, 2, 3, 7, 9, 63, 64, 65, 130];

fn any_matrix(height: usize, width: usize, random: &mut Random) -> BitMatrix {
    let rarity = random.pick(&[2, 2, 2, 30]);
    BitMatrix::from_fn(height, width, |_, _| random.below(rarity) == 0)
}

fn as_residues(a: &BitMatrix) -> Matrix<0> {
    Matrix::from_fn(a.height(), a.width(), |i, j| a.get(i, j))
}

fn column(bits: &[bool]) -> BitMatrix {
    BitMatrix::from_fn(bits.len(), 1, |i, _| bits[i])
}

#[test]
fn arithmetic_is_that_modulo_two() {
    let random = &mut Random(1);
    with_modulus(2, || {
        for _ in 0..30 {
            let [n, m, k] = [(); 3].map(|()| random.pick(&SIZES));
            let [a, b, c] = [[n, m], [m, k], [k, n]].map(|[n, m]| any_matrix(n, m, random));
            let expected = as_residues(&a) * as_residues(&b) + as_residues(&c).transpose();
            on_every_path(|_| assert!(as_residues(&(&a * &b + c.transpose())) == expected));
            let square = any_matrix(n, n, random);
            assert!(as_residues(&square.pow(k as u64)) == as_residues(&square).pow(k as u64));
        }
    });
}

#[test]
fn elimination_agrees_with_a_naive_rank() {
    let random = &mut Random(2);
    with_modulus(2, || {
        for round in 0..100 {
            let height = random.pick(&SIZES);
            let width = if round % 2 == 0 {
                height
            } else {
                random.pick(&SIZES)
            };
            let a = any_matrix(height, width, random);
            let right: Vec<_> = (0..height).map(|_| random.below(2) == 0).collect();
            let joined = BitMatrix::from_fn(height, width + 1, |i, j| {
                if j < width {
                    a.get(i, j)
                } else {
                    right[i]
                }
            });
            let [rank, joined_rank] = [&a, &joined].map(|it| naive_rank(&as_residues(it)));
            on_every_path(|_| {
                assert_eq!(a.rank(), rank);
                if height == width {
                    assert_eq!(a.determinant(), rank == width);
                    let unit = (rank == width).then(|| BitMatrix::identity(width));
                    assert!(a.inverse().map(|it| it * &a) == unit);
                }
                let Some(solutions) = a.solve(&right) else {
                    return assert_ne!(rank, joined_rank);
                };
                assert!(&a * column(&solutions.particular) == column(&right));
                let kernel = BitMatrix::from_fn(width, solutions.kernel.len(), |i, j| {
                    solutions.kernel[j][i]
                });
                assert_eq!([kernel.width(), kernel.rank()], [width - rank; 2]);
                assert!(&a * kernel == BitMatrix::zero(height, width - rank));
            });
        }
    });
}

#[test]
fn digits_are_read_as_they_are_printed() {
    for width in &SIZES[1..] {
        let (a, mut text) = (any_matrix(3, *width, &mut Random(3)), Vec::new());
        library::io::Io::over(std::io::empty(), &mut text).print(&a);
        let rows = library::io::Io::over(&text[..], std::io::sink()).read_grid(3);
        assert_eq!(rows[2][width - 1] == b'1', a.get(2, width - 1));
        assert_eq!(BitMatrix::from_digits(rows), a);
    }
    assert_refused("only the digits 0 and 1", || BitMatrix::from_digits(["12"]));
    assert_refused("differ in length", || BitMatrix::from_digits(["1", "10"]));
    assert_refused("no entry (0, 2)", || BitMatrix::identity(2).get(0, 2));
}

#[test]
fn a_basis_knows_its_span() {
    let random = &mut Random(4);
    for mask in [7, 255, 0xF000_0000_0000_0001, u64::MAX].repeat(10) {
        let (mut basis, mut span) = (XorBasis::new(), BTreeSet::from([0]));
        for _ in 0..8 {
            let value = random.next() & mask;
            let shifted: BTreeSet<u64> = span.iter().map(|it| it ^ value).collect();
            assert_eq!(basis.contains(value), span.contains(&value));
            assert_eq!(Some(&basis.min_with(value)), shifted.first());
            assert_eq!(Some(&basis.max_with(value)), shifted.last());
            assert_eq!(basis.insert(value), !span.contains(&value));
            span.extend(shifted);
            assert!((0..).map_while(|i| basis.nth(i)).eq(span.iter().copied()));
        }
        assert_eq!(XorBasis::from_iter(span), basis);
    }
    let full: XorBasis = (0..200).map(|_| random.next()).collect();
    assert_eq!((full.rank(), full.nth(u64::MAX)), (64, Some(u64::MAX)));
}
