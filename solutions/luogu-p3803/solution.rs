use library::{convolution::convolve_exact, io::Io};

fn main() {
    let mut io = Io::new();
    let (n, m): (usize, usize) = io.read();
    let a: Vec<u32> = io.read_integers(n + 1);
    let b = io.read_integers(m + 1);
    io.print_integers(&convolve_exact(&a, &b));
}
