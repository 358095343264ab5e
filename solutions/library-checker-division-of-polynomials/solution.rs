use library::{io::Io, modint::ModInt, polynomial::divide};

fn main() {
    let mut io = Io::new();
    let (n, m) = io.read();
    let f: Vec<ModInt<998_244_353>> = io.read_integers(n);
    let (quotient, remainder) = divide(&f, &io.read_integers(m));
    io.print((quotient.len(), remainder.len()));
    io.print_integers(&quotient);
    io.print_integers(&remainder);
}
