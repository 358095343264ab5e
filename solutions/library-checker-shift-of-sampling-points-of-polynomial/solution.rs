use library::{io::Io, modint::ModInt, polynomial::shift_samples};

fn main() {
    let mut io = Io::new();
    let (n, m, start) = io.read();
    let samples: Vec<ModInt<998_244_353>> = io.read_integers(n);
    io.print_integers(&shift_samples(&samples, start, m));
}
