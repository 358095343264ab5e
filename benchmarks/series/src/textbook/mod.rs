//! What a Rust contestant writes today: the textbook algorithms, on ac-library-rs.

mod polynomials;
mod series;

use ac_library::ModInt998244353 as Mint;
use std::io::{stdin, stdout, BufWriter, Write};

struct Input<'a>(std::str::SplitAsciiWhitespace<'a>);

impl Input<'_> {
    fn number(&mut self) -> usize {
        self.0.next().expect("a token").parse().expect("a number")
    }

    fn residues(&mut self, len: usize) -> Vec<Mint> {
        (0..len).map(|_| Mint::raw(self.number() as u32)).collect()
    }
}

/// The lines of the answer.
fn solve(problem: &str, input: &mut Input) -> Vec<Vec<Mint>> {
    let n = input.number();
    let name = problem.trim_start_matches("library-checker-");
    let line = match name.split("-of-").next().unwrap_or(name) {
        "inv" => series::inverse(&input.residues(n), n),
        "log" => series::log(&input.residues(n), n),
        "exp" => series::exp(&input.residues(n), n),
        "pow" => {
            let exponent = input.number();
            series::power(&input.residues(n), exponent as u64)
        }
        "sqrt" => series::sqrt(&input.residues(n)),
        "composition" => series::compose(&input.residues(n), &input.residues(n)),
        "compositional-inverse" => series::compositional_inverse(&input.residues(n)),
        "division" => {
            let m = input.number();
            let (whole, rest) = polynomials::divide(&input.residues(n), &input.residues(m));
            return vec![vec![whole.len().into(), rest.len().into()], whole, rest];
        }
        "multipoint-evaluation" => {
            let (m, f) = (input.number(), input.residues(n));
            polynomials::Tree::new(&input.residues(m)).evaluate(&f)
        }
        "polynomial-interpolation" => {
            polynomials::Tree::new(&input.residues(n)).interpolate(&input.residues(n))
        }
        "polynomial-taylor-shift" => {
            let shift = input.number().into();
            polynomials::taylor_shift(&input.residues(n), shift)
        }
        "product" => {
            let factor = |_| {
                let degree = input.number();
                input.residues(degree + 1)
            };
            polynomials::product(&Vec::from_iter((0..n).map(factor)))
        }
        "kth-term" => {
            let k = input.number();
            vec![polynomials::kth_term(
                &input.residues(n),
                &input.residues(n),
                k,
            )]
        }
        "find-linear-recurrence" => {
            let coefficients = polynomials::berlekamp_massey(&input.residues(n));
            return vec![vec![coefficients.len().into()], coefficients];
        }
        _ => panic!("no textbook solution of {problem}"),
    };
    vec![line]
}

/// Solves the problem in this folder of `solutions`, from standard input to standard output.
pub fn run(problem: &str) -> std::io::Result<()> {
    let text = std::io::read_to_string(stdin())?;
    let mut output = BufWriter::new(stdout().lock());
    for line in solve(problem, &mut Input(text.split_ascii_whitespace())) {
        for (i, term) in line.iter().enumerate() {
            write!(output, "{}{term}", if i > 0 { " " } else { "" })?;
        }
        writeln!(output)?;
    }
    output.flush()
}
