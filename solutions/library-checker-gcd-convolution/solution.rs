use library::{convolution::convolve_gcd, io::Io, modint::ModInt};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    let mut read = || [vec![ModInt::<998_244_353>::zero()], io.read_integers(n)].concat();
    let product = convolve_gcd(&read(), &read());
    io.print_integers(&product[1..]);
}
