use library::{io::Io, matrix::BitMatrix};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    let a = BitMatrix::from_digits((0..n).map(|_: usize| io.read_bytes()));
    io.print(u8::from(a.determinant()));
}
