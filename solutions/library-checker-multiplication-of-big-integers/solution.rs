use library::{bigint::BigInt, io::Io};

fn main() {
    let mut io = Io::new();
    for _ in 0..io.read::<usize>() {
        let (a, b): (BigInt, BigInt) = io.read();
        io.print(a * b);
    }
}
