#[allow(unused_imports)]
use library::io::{Io, print, println};

fn main() {
    let mut io = Io::new();
    let n: usize = io.read();
    let a: Vec<i64> = io.read_vec(n);
    io.print(a.iter().sum::<i64>());
}
