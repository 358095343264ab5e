//! Seeds for the tests that try random input.

use std::time::{Duration, Instant};

/// The first `count` seeds, and further ones until `LADDER_FUZZ_SECONDS` have passed.
pub fn seeds(count: u64) -> impl Iterator<Item = u64> {
    let seconds = std::env::var("LADDER_FUZZ_SECONDS")
        .map_or(0, |text| text.parse().expect("a number of seconds"));
    let deadline = Instant::now() + Duration::from_secs(seconds);
    (0..).take_while(move |&seed| seed < count || Instant::now() < deadline)
}
