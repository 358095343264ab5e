// As in AtCoder's heuristic contests, it starts the solution itself. The input has a first line for
// the solution, and a second with the secret, the guesses allowed and the reply to a right guess.
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{env, io};

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let (opening, rules) = input.split_once('\n').unwrap();
    let rules: Vec<_> = rules.split_whitespace().collect();
    let (secret, allowed): (u32, usize) = (rules[0].parse().unwrap(), rules[1].parse().unwrap());
    let mut command = Command::new(env::args().nth(1).unwrap());
    command.args(env::args().skip(2)).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut solution = command.spawn().unwrap();
    let mut to_solution = solution.stdin.take().unwrap();
    let mut lines = BufReader::new(solution.stdout.take().unwrap()).lines();
    let _ = writeln!(to_solution, "{opening}");
    let mut fault = "too many guesses";
    for left in (1..=allowed).rev() {
        let line = lines.next().and_then(Result::ok).unwrap_or_default();
        println!("{line}");
        let Ok(guess) = line.parse::<u32>() else {
            fault = "that is no number";
            break;
        };
        if guess == secret {
            let _ = writeln!(to_solution, "{}", rules[2]);
            return eprintln!("Score = {left}");
        }
        let _ = writeln!(to_solution, "{}", if secret < guess { "lower" } else { "higher" });
    }
    let _ = solution.kill();
    eprintln!("{fault}\nScore = 0");
}
