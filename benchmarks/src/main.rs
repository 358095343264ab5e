//! The optimised side of `cargo xtask bench library`, which starts this program and makes the tables.

mod calls;
#[path = "../../tests/full_bounds/mod.rs"]
mod full_bounds;
mod peers;
mod tfhe;

use std::io::{self, Write};

const USAGE: &str = "expected one of:
    problems                              each problem that has a largest case, a tab, and its peer
    input PROBLEM                         prints that case
    check PROBLEM                         reads an output for it, and fails if it is wrong
    peer PROBLEM                          solves the problem without the library
    first|repeat CALL MODULUS LEN VECTORS prints the CPU seconds of a first call, or of the fastest of many";

fn case(problem: &str) -> io::Result<full_bounds::Case> {
    let case = full_bounds::case(problem, full_bounds::modulus_of(problem));
    case.ok_or_else(|| io::Error::other(format!("{problem} has no largest case")))
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["problems"] => {
            for (problem, _) in full_bounds::PROBLEMS {
                println!(
                    "{problem}\t{}",
                    peers::of(problem).map_or("", |peer| peer.0)
                );
            }
        }
        ["input", problem] => io::stdout().write_all(case(problem)?.input.as_bytes())?,
        ["check", problem] => {
            let is_right = case(problem)?.accepts(&io::read_to_string(io::stdin())?);
            assert!(is_right, "the output for {problem} is wrong");
        }
        ["peer", problem] => peers::run(problem)?,
        [mode @ ("first" | "repeat"), call, modulus, len, vectors] => {
            let len = len.parse().map_err(io::Error::other)?;
            println!(
                "{}",
                calls::time(call, modulus, len, vectors, mode == "repeat")
            );
        }
        _ => return Err(io::Error::other(USAGE)),
    }
    Ok(())
}
