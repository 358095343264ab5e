use library::{games::coins, io::Io};

fn main() {
    let (n, m) = Io::new().read();
    println!("{}", coins::count_winning_mtt::<1_000_000_009>(n, m));
}
