use library::{convolution::convolve, io::Io, modint::ModInt};

fn main() {
    let mut io = Io::new();
    let (n, m) = io.read();
    let a: Vec<ModInt<998_244_353>> = io.read_vec(n);
    let b = io.read_vec(m);
    io.print(convolve(&a, &b));
}
