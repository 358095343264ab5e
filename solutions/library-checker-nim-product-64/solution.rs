use library::{games::nimber::Nimber, io::Io};

fn main() {
    let mut io = Io::new();
    let count: usize = io.read();
    let factors: Vec<u64> = io.read_integers(2 * count);
    let products = factors.chunks(2).map(|it| Nimber(it[0]) * Nimber(it[1]));
    io.print_lines(products);
}
