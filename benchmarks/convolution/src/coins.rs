//! The coin game at n = 10^18: its cost in convolutions, and where its two forms cross.

use crate::race::race;
use crate::timing::{
    contender, duration, instruction_sets, print_header, random, set_name, UNFRIENDLY,
};
use library::convolution::convolve;
use library::games::coins::{count_winning, count_winning_mtt};
use std::hint::black_box;

const CELLS: u64 = 10u64.pow(18);
const PRIME: u32 = 1_000_000_009;

pub fn tables() {
    print_header(&["Vectors", "Coin game, m = 10^5", "One convolution", "Ratio"]);
    let (a, b) = (random::<UNFRIENDLY>(1 << 19, 1), random(1 << 19, 2));
    for set in instruction_sets() {
        let times = race(vec![
            contender(set, || count_winning_mtt::<PRIME>(CELLS, 100_000)),
            contender(set, || convolve(&a, &b)),
        ]);
        let (game, one, ratio) = (duration(times[0]), duration(times[1]), times[0] / times[1]);
        println!("| {} | {game} | {one} | {ratio:.1} |", set_name(set));
    }
    println!();
    print_header(&["m", "`count_winning`", "`count_winning_mtt`"]);
    let set = instruction_sets()[0];
    for m in [2, 4, 8, 12, 16, 32, 50, 1000] {
        let times = race(vec![
            contender(set, || count_winning::<PRIME>(CELLS, black_box(m))),
            contender(set, || count_winning_mtt::<PRIME>(CELLS, black_box(m))),
        ]);
        println!("| {m} | {} | {} |", duration(times[0]), duration(times[1]));
    }
}
