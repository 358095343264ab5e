//! Accepts any solution and any basis, and `-1` only where the answer is `-1`.

use library::{io::Io, matrix::Matrix, modint::ModInt};

const MODULUS: u32 = 998_244_353;

fn path(argument: usize) -> String {
    std::env::args().nth(argument).unwrap()
}

fn open(argument: usize) -> Io<'static> {
    Io::over(std::fs::File::open(path(argument)).unwrap(), std::io::sink())
}

fn require(holds: bool, reason: &str) {
    if !holds {
        eprintln!("{reason}");
        std::process::exit(1);
    }
}

fn main() {
    let mut input = open(1);
    let (n, m) = input.read();
    let a = Matrix::<MODULUS>::from_entries(n, m, input.read_vec(n * m));
    let right: Vec<ModInt<MODULUS>> = input.read_vec(n);

    let output = String::from_utf8_lossy(&std::fs::read(path(2)).unwrap()).into_owned();
    let words: Vec<&str> = output.split_whitespace().collect();
    let Ok(dimension) = usize::try_from(open(3).read::<i64>()) else {
        return require(words == ["-1"], "expected -1, as there is no solution");
    };
    let residue = |word: &&str| word.parse::<u32>().ok().filter(|&it| it < MODULUS);
    let numbers: Vec<_> = words.iter().map_while(residue).map(ModInt::from).collect();
    let len = 1 + m * (1 + dimension);
    require(
        [words.len(), numbers.len()] == [len; 2] && numbers[0] == dimension.into(),
        &format!("expected the dimension {dimension}, and then a solution and a basis"),
    );
    let (solution, basis) = numbers[1..].split_at(m);
    require(a.apply(solution) == right, "the solution is wrong");
    let basis = Matrix::from_entries(dimension, m, basis.to_vec());
    require(basis.rank() == dimension, "the basis is not independent");
    require(a * basis.transpose() == Matrix::zero(n, dimension), "the basis is not in the kernel");
}
