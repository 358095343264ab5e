use library::{io::Io, modint::ModInt, polynomial::taylor_shift};

fn main() {
    let mut io = Io::new();
    let (n, shift) = io.read();
    let f: Vec<ModInt<998_244_353>> = io.read_integers(n);
    io.print_integers(&taylor_shift(&f, shift));
}
