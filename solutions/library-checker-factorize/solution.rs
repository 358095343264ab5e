use library::{io::Io, number_theory::factorize};

fn main() {
    let mut io = Io::new();
    for _ in 0..io.read::<usize>() {
        let primes = factorize(io.read());
        io.print([vec![primes.len() as u64], primes].concat());
    }
}
