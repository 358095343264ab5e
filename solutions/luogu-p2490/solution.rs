use library::{binomial::binomial, games::moore, io::Io};

fn main() {
    let (n, k, d): (u64, usize, usize) = Io::new().read();
    // The gap inside each white and black pair is a heap; the gaps around the pairs are free.
    let losing = moore::count_losing(n - k as u64, k / 2, k / 2 + 1, d);
    println!("{}", binomial::<1_000_000_007>(n, k as u64) - losing);
}
