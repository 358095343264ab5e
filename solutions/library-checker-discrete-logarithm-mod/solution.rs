use library::{io::Io, number_theory::discrete_log};

fn main() {
    let mut io = Io::new();
    for _ in 0..io.read::<usize>() {
        let (base, value, modulus) = io.read();
        io.print(discrete_log(base, value, modulus).map_or(-1, |log| log as i64));
    }
}
