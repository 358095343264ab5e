use library::{counting::Binomials, io::Io};

fn main() {
    let mut io = Io::new();
    let (queries, modulus): (usize, u32) = io.read();
    let binomials = Binomials::modulo(modulus);
    for _ in 0..queries {
        let (n, k) = io.read();
        io.print(binomials.choose(n, k));
    }
}
