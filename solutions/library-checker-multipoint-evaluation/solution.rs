use library::{io::Io, modint::ModInt, polynomial::evaluate};

fn main() {
    let mut io = Io::new();
    let (n, m) = io.read();
    let f: Vec<ModInt<998_244_353>> = io.read_integers(n);
    let points = io.read_integers(m);
    io.print_integers(&evaluate(&f, &points));
}
