use library::{io::Io, number_theory::count_primes};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    io.print(count_primes(n));
}
