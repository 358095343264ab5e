//! Solves every position of the coin game by its rules alone. A position is a bit mask of cells.

use library::io::Io;

fn main() {
    let (cells, coins): (u32, u32) = Io::new().read();
    let mut wins = vec![false; 1 << cells];
    // A move makes the mask smaller, so its result is known by then.
    for position in (0..wins.len()).filter(|position| position.count_ones() == coins) {
        let is_taken = |cell: &u32| position >> cell & 1 == 1;
        wins[position] = (0..cells).filter(is_taken).any(|from| {
            let mut reachable = (0..from).rev().take_while(|to| !is_taken(to));
            reachable.any(|to| !wins[position ^ 1 << from ^ 1 << to])
        });
    }
    println!("{}", wins.iter().filter(|&&wins| wins).count());
}
