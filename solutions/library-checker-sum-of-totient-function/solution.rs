use library::{io::Io, number_theory::totient_sum};

fn main() {
    let mut io = Io::new();
    let n = io.read();
    io.print(totient_sum(n) % 998_244_353);
}
