use library::{io::Io, modint::ModInt, recurrence::kth_term};

fn main() {
    let mut io = Io::new();
    let (order, k) = io.read();
    let initial: Vec<ModInt<998_244_353>> = io.read_integers(order);
    let coefficients = io.read_integers(order);
    io.print(kth_term(&initial, &coefficients, k));
}
