use library::{io::Io, matrix::Matrix};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    let a = Matrix::<998_244_353>::from_entries(n, n, io.read_integers(n * n));
    match a.inverse() {
        Some(inverse) => inverse.rows().for_each(|row| io.print_integers(row)),
        None => io.print(-1),
    }
}
