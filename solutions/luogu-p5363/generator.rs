//! Prints an input small enough for a game search. Arguments: a seed and a size.

use std::hash::{Hash, Hasher};

fn main() {
    let number = |index| std::env::args().nth(index).unwrap().parse::<u64>().unwrap();
    let mut hasher = std::collections::hash_map::DefaultHasher::new();
    number(1).hash(&mut hasher);
    let random = hasher.finish();
    let cells = 1 + random % number(2).min(16);
    // The problem allows more coins than cells.
    let coins = 1 + (random >> 32) % (cells + 1);
    println!("{cells} {coins}");
}
