// The input has a first line for the solution, and a second with the secret and the guesses allowed.
use std::{env, fs, io, process};

fn main() {
    let arguments: Vec<_> = env::args().collect();
    let (accepted, rejected) = if arguments[3].ends_with('/') { (42, 43) } else { (0, 1) };
    let input = fs::read_to_string(&arguments[1]).unwrap();
    let (opening, numbers) = input.split_once('\n').unwrap();
    let (secret, allowed) = numbers.trim().split_once(' ').expect("two numbers");
    let secret: u32 = secret.parse().unwrap();
    println!("{opening}");
    for guess in io::stdin().lines().take(allowed.parse().unwrap()) {
        let Ok(guess) = guess.unwrap().parse::<u32>() else { continue };
        if guess == secret {
            println!("correct");
            process::exit(accepted);
        }
        println!("{}", if secret < guess { "lower" } else { "higher" });
    }
    eprintln!("the secret was not found");
    process::exit(rejected);
}
