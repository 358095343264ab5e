use library::{io::Io, modint::ModInt, series::sqrt};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    let f: Vec<ModInt<998_244_353>> = io.read_integers(n);
    match sqrt(&f, n) {
        Some(root) => io.print_integers(&root),
        None => io.print(-1),
    }
}
