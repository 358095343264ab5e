//! Prints an input small enough for a game search.

use library::random::Random;

fn main() {
    let (mut random, size) = Random::from_arguments();
    let cells = random.range(1..=size.min(16));
    // The problem allows more coins than cells.
    let coins = random.range(1..=cells + 1);
    println!("{cells} {coins}");
}
