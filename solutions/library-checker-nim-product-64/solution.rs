use library::{games::nimber::Nimber, io::Io};

fn main() {
    let mut io = Io::new();
    let count: usize = io.read();
    // Each step is quicker on a whole batch, which stays in the cache.
    for done in (0..count).step_by(4096) {
        let factors: Vec<u64> = io.read_integers(2 * 4096.min(count - done));
        let products = factors.chunks(2).map(|it| Nimber(it[0]) * Nimber(it[1]));
        io.print_lines(Vec::from_iter(products));
    }
}
