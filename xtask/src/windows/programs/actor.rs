//! A solution that behaves as its input says.

use std::hint::black_box;

fn descend(depth: u64) -> u64 {
    let frame = black_box([depth; 128]);
    if depth == 0 { 0 } else { black_box(descend(depth - 1)) + black_box(&frame)[1] }
}

fn main() {
    let mut act = String::new();
    std::io::stdin().read_line(&mut act).unwrap();
    match act.trim() {
        "right" => {}
        "deep" => _ = descend(20_000),
        // Not a stack overflow: wine ends that without the exception that Windows raises.
        "abort" => std::process::abort(),
        "wrong" => print!("not "),
        "spin" => while black_box(true) {},
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(60)),
        "grow" => _ = black_box(vec![1_u8; 600 << 20]),
        "flood" => loop {
            println!("{}", "x".repeat(1 << 20));
        },
        other => panic!("told to {other}"),
    }
    println!("done");
}
