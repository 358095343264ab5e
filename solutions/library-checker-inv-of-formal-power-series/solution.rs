use library::{io::Io, modint::ModInt, series::inverse};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    let f: Vec<ModInt<998_244_353>> = io.read_integers(n);
    io.print_integers(&inverse(&f, n));
}
