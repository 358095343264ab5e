use library::{io::Io, matrix::Matrix};

fn main() {
    let mut io = Io::new();
    let (n, m, k) = io.read();
    let a = Matrix::<998_244_353>::from_entries(n, m, io.read_integers(n * m));
    let b = Matrix::from_entries(m, k, io.read_integers(m * k));
    (a * b).rows().for_each(|row| io.print_integers(row));
}
