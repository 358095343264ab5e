use library::{io::Io, modint::ModInt, series::power};

fn main() {
    let mut io = Io::new();
    let (n, exponent) = io.read();
    let f: Vec<ModInt<998_244_353>> = io.read_integers(n);
    io.print_integers(&power(&f, exponent, n));
}
