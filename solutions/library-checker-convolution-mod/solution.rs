use library::{convolution::convolve, io::Io, modint::ModInt};

fn main() {
    let mut io = Io::new();
    let (n, m) = io.read();
    let a: Vec<ModInt<998_244_353>> = io.read_integers(n);
    let b = io.read_integers(m);
    io.print_integers(&convolve(&a, &b));
}
