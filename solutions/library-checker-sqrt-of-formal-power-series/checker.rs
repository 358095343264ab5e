//! Accepts any root, and `-1` only where the answer is `-1`.

use library::{io::Io, modint::ModInt, series::multiply};

const MODULUS: u32 = 998_244_353;

fn open(argument: usize) -> Io<'static> {
    let file = std::fs::File::open(std::env::args().nth(argument).unwrap()).unwrap();
    Io::over(file, std::io::sink())
}

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}

fn main() {
    let (mut input, mut output) = (open(1), open(2));
    let n = input.read();
    let f: Vec<ModInt<MODULUS>> = input.read_vec(n);
    let mut words = Vec::new();
    while output.has_token() {
        words.push(output.read_bytes());
    }
    if open(3).read::<i64>() == -1 {
        if words != [b"-1"] {
            reject("expected -1, as there is no root");
        }
        return;
    }
    let residue = |word: &Vec<u8>| match String::from_utf8_lossy(word).parse() {
        Ok::<u32, _>(value) if value < MODULUS => ModInt::from(value),
        _ => reject("expected residues, as there is a root"),
    };
    let root: Vec<_> = words.iter().map(residue).collect();
    if root.len() != n || multiply(&root, &root, n) != f {
        reject(&format!("expected {n} terms whose square is the input"));
    }
}
