use library::{io::Io, matrix::Matrix, modint::set_modulus};

fn main() {
    let mut io = Io::new();
    let (n, modulus) = io.read();
    set_modulus(modulus);
    let a = Matrix::<0>::from_entries(n, n, io.read_integers(n * n));
    io.print(a.determinant());
}
