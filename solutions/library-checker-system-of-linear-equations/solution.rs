use library::{io::Io, matrix::Matrix};

fn main() {
    let mut io = Io::new();
    let (n, m) = io.read();
    let a = Matrix::<998_244_353>::from_entries(n, m, io.read_integers(n * m));
    let Some(solutions) = a.solve(&io.read_vec(n)) else {
        return io.print(-1);
    };
    io.print(solutions.kernel.len());
    io.print(solutions.particular);
    io.print_lines(solutions.kernel);
}
