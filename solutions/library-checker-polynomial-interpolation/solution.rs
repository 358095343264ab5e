use library::{io::Io, modint::ModInt, polynomial::interpolate};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    let points: Vec<ModInt<998_244_353>> = io.read_integers(n);
    let values = io.read_integers(n);
    io.print_integers(&interpolate(&points, &values));
}
