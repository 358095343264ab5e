use library::{io::Io, modint::ModInt, recurrence::berlekamp_massey};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    let terms: Vec<ModInt<998_244_353>> = io.read_vec(n);
    let coefficients = berlekamp_massey(&terms);
    io.print(coefficients.len());
    io.print(coefficients);
}
