use library::modint::{DynModInt, set_modulus};
use library::{convolution::convolve, io::Io};

fn main() {
    let mut io = Io::new();
    let (n, m, p): (usize, usize, u32) = io.read();
    set_modulus(p);
    let a: Vec<DynModInt> = io.read_vec(n + 1);
    let b = io.read_vec(m + 1);
    io.print(convolve(&a, &b));
}
