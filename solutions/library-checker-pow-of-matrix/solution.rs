use library::{io::Io, matrix::Matrix};

fn main() {
    let mut io = Io::new();
    let (n, exponent) = io.read();
    let a = Matrix::<998_244_353>::from_entries(n, n, io.read_vec(n * n));
    io.print(a.pow(exponent));
}
