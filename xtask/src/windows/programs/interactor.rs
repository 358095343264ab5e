//! Passes the input on, and accepts the reply `done`.

fn main() {
    let input = std::env::args().nth(1).unwrap();
    println!("{}", std::fs::read_to_string(input).unwrap().trim());
    let mut reply = String::new();
    std::io::stdin().read_line(&mut reply).unwrap();
    std::process::exit(i32::from(reply.trim() != "done"));
}
