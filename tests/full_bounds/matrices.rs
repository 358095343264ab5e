//! Problems on matrices, which are slices of entries, row after row. Products are checked on a vector.
//! Other answers are known from how the matrix was made.

use super::case::Case;
use super::field::{Field, POINT};

const SIZE: usize = 500;

fn apply(field: Field, matrix: &[u64], column: &[u64]) -> Vec<u64> {
    let rows = matrix.chunks(column.len());
    rows.map(|row| field.dot(row, column)).collect()
}

fn lines<'a>(header: &'a [u64], parts: &[&'a [u64]], width: usize) -> Vec<&'a [u64]> {
    let rows = parts.iter().flat_map(|part| part.chunks(width));
    [header].into_iter().chain(rows).collect()
}

/// A dense matrix that is similar to a triangular one with this diagonal. Each step adds a multiple
/// of a row to another, and undoes that on the columns.
fn similar_to_triangular(field: &mut Field, size: usize, diagonal: &[u64]) -> Vec<u64> {
    let mut matrix = field.random(&[], size * size);
    for (i, row) in matrix.chunks_mut(size).enumerate() {
        row[..i].fill(0);
        row[i] = diagonal[i];
    }
    for step in 0..8 * size {
        let to = step % size;
        let from = (to + 1 + field.bits() as usize % (size - 1)) % size;
        let factor = field.bits() % field.prime;
        for j in 0..size {
            matrix[to * size + j] =
                (matrix[to * size + j] + factor * matrix[from * size + j]) % field.prime;
        }
        for row in matrix.chunks_mut(size) {
            row[from] = field.minus(row[from], field.times(factor, row[to]));
        }
    }
    matrix
}

pub fn product(mut field: Field) -> Case {
    let size = 1024;
    let [a, b, x] = [size * size, size * size, size].map(|len| field.random(&[], len));
    let expected = apply(field, &a, &apply(field, &b, &x));
    Case::new(&lines(&[size as u64; 3], &[&a, &b], size), move |c| {
        field.holds(c, size * size) && apply(field, c, &x) == expected
    })
}

fn with_determinant(mut field: Field, header: &[u64], diagonal: &[u64]) -> Case {
    let a = similar_to_triangular(&mut field, SIZE, diagonal);
    let expected = diagonal
        .iter()
        .fold(1, |product, &it| field.times(product, it));
    Case::new(&lines(header, &[&a], SIZE), move |output| {
        output == [expected]
    })
}

pub fn determinant(mut field: Field) -> Case {
    let diagonal = field.random(&[], SIZE);
    with_determinant(field, &[SIZE as u64], &diagonal)
}

/// Only a few of the diagonal's entries share a factor with the modulus, so the determinant is not 0.
pub fn composite_determinant(_: Field) -> Case {
    let mut ring = Field::new(1_000_000_000);
    let units = ring
        .random(&[], SIZE - 3)
        .into_iter()
        .map(|it| it / 10 * 10 + 3);
    with_determinant(
        ring,
        &[SIZE as u64, ring.prime],
        &Vec::from_iter(units.chain([2, 5, 12])),
    )
}

pub fn inverse(mut field: Field) -> Case {
    let (a, x) = (field.random(&[], SIZE * SIZE), field.random(&[], SIZE));
    let image = apply(field, &a, &x);
    Case::new(&lines(&[SIZE as u64], &[&a], SIZE), move |inverse| {
        field.holds(inverse, SIZE * SIZE) && apply(field, inverse, &image) == x
    })
}

/// Every fifth row repeats an earlier one. A basis is taken to be independent if each vector has a
/// place where it alone is not 0, as those from an echelon form do.
pub fn system(mut field: Field) -> Case {
    let (mut a, x, dimension) = (
        field.random(&[], SIZE * SIZE),
        field.random(&[], SIZE),
        SIZE / 5,
    );
    for row in (4..SIZE).step_by(5) {
        a.copy_within(row / 2 * SIZE..(row / 2 + 1) * SIZE, row * SIZE);
    }
    let right = apply(field, &a, &x);
    Case::new(
        &lines(&[SIZE as u64; 2], &[&a.clone(), &right.clone()], SIZE),
        move |output| {
            field.holds(output, 1 + SIZE * (1 + dimension)) && output[0] == dimension as u64 && {
                let (solution, basis) = output[1..].split_at(SIZE);
                let is_lone =
                    |&j: &usize| basis.chunks(SIZE).filter(|vector| vector[j] != 0).count() == 1;
                let lone: Vec<_> = (0..SIZE).filter(is_lone).collect();
                let belongs = |vector: &[u64]| {
                    apply(field, &a, vector) == [0; SIZE] && lone.iter().any(|&j| vector[j] != 0)
                };
                apply(field, &a, solution) == right && basis.chunks(SIZE).all(belongs)
            }
        },
    )
}

pub fn characteristic(mut field: Field) -> Case {
    let diagonal = field.random(&[], SIZE);
    let a = similar_to_triangular(&mut field, SIZE, &diagonal);
    let factors = diagonal.iter().map(|&it| field.minus(POINT, it));
    let expected = factors.fold(1, |product, it| field.times(product, it));
    Case::new(&lines(&[SIZE as u64], &[&a], SIZE), move |f| {
        field.holds(f, SIZE + 1) && field.value(f, POINT) == expected
    })
}

/// With different nonzero eigenvalues, the powers repeat after `prime - 1`. The exponent leaves 3.
pub fn power(mut field: Field) -> Case {
    let size = 200;
    let exponent = (10u64.pow(18) - 3) / (field.prime - 1) * (field.prime - 1) + 3;
    let diagonal = field.powers(POINT, size);
    let (a, x) = (
        similar_to_triangular(&mut field, size, &diagonal),
        field.random(&[], size),
    );
    let expected = (0..3).fold(x.clone(), |column, _| apply(field, &a, &column));
    Case::new(
        &lines(&[size as u64, exponent], &[&a], size),
        move |power| field.holds(power, size * size) && apply(field, power, &x) == expected,
    )
}

/// Sums of the rows of a triangular matrix with ones on its diagonal.
pub fn bit_determinant(mut field: Field) -> Case {
    const SIZE: usize = 4096;
    let mut rows = vec![[0u64; SIZE / 64]; SIZE];
    for (i, row) in rows.iter_mut().enumerate() {
        row[i / 64..].fill_with(|| field.bits() << 32 ^ field.bits() >> 16);
        row[i / 64] = (row[i / 64] | 1) << (i % 64);
    }
    for step in 0..16 * SIZE {
        let from = rows[(step + 1 + (field.bits() >> 16) as usize % (SIZE - 1)) % SIZE];
        rows[step % SIZE]
            .iter_mut()
            .zip(from)
            .for_each(|(x, y)| *x ^= y);
    }
    let digits = |row: &[u64; SIZE / 64]| {
        row.map(|word| format!("{:064b}", word.reverse_bits()))
            .concat()
            + "\n"
    };
    let input = format!("{SIZE}\n{}", String::from_iter(rows.iter().map(digits)));
    Case::of_text(input, |output| output == "1\n")
}
