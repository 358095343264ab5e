use library::{games::ladder, io::Io};

fn main() {
    let mut io = Io::new();
    for _ in 0..io.read::<usize>() {
        let n = io.read();
        let wins = ladder::first_wins(&io.read_vec(n));
        io.print(if wins { "first" } else { "second" });
    }
}
