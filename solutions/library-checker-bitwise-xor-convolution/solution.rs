use library::{convolution::convolve_xor, io::Io, modint::ModInt};

fn main() {
    let mut io = Io::new();
    let len = 1 << io.read::<u32>();
    let a: Vec<ModInt<998_244_353>> = io.read_integers(len);
    let b = io.read_integers(len);
    io.print_integers(&convolve_xor(&a, &b));
}
