use library::{games::nimber::Nimber, io::Io};

fn main() {
    let mut io = Io::new();
    for _ in 0..io.read::<usize>() {
        let (a, b): (Nimber, Nimber) = io.read();
        io.print(a * b);
    }
}
