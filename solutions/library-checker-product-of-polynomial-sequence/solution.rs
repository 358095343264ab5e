use library::{io::Io, modint::ModInt, polynomial::product};

fn main() {
    let mut io = Io::new();
    let n: usize = io.read();
    let f: Vec<ModInt<998_244_353>> = product((0..n).map(|_| {
        let degree: usize = io.read();
        io.read_integers(degree + 1)
    }));
    io.print_integers(&f);
}
