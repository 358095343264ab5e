use library::{io::Io, modint::ModInt, series::inverse};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    let f: Vec<ModInt<1_000_000_007>> = io.read_vec(n);
    io.print(inverse(&f, n));
}
