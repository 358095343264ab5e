use library::{games::ladder, io::Io};

fn main() {
    let mut io = Io::new();
    for _ in 0..io.read::<usize>() {
        let n = io.read();
        let piles: Vec<u64> = [vec![0], io.read_vec(n)].concat();
        // Taking stones moves them from a pile's lead over its left neighbour to the next pile's.
        let mut stairs = vec![0];
        stairs.extend(piles.windows(2).rev().map(|pair| pair[1] - pair[0]));
        let wins = ladder::first_wins(&stairs);
        io.print(if wins { "TAK" } else { "NIE" });
    }
}
