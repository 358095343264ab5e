use library::{counting::bernoulli, io::Io};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    io.print_integers(&bernoulli::<998_244_353>(n));
}
