// A solution that does what the first word of its input says, so that one compile serves many tests.
use std::hint::black_box;
use std::io::{Read, Write};
use std::time::Duration;
use std::{env, fs, io, process, thread};

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 128]);
    if depth == 0 { 0 } else { recurse(depth - 1) + black_box(&frame)[127].min(1) }
}

fn sleep() {
    thread::sleep(Duration::from_secs(120));
}

fn main() {
    if env::args().len() > 1 {
        return sleep();
    }
    if let Ok(text) = fs::read_to_string("input.txt") {
        if text != "write nothing\n" {
            fs::write("output.txt", text).unwrap();
        }
        return;
    }
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let (action, argument) = line.trim_end().split_once(' ').unwrap_or((line.trim_end(), ""));
    let number: usize = argument.parse().unwrap_or(0);
    let rest = || {
        let mut rest = Vec::new();
        io::stdin().read_to_end(&mut rest).unwrap();
        rest
    };
    match action {
        "echo" => io::stdout().write_all(&rest()).unwrap(),
        "say" => print!("{}", argument.replace("\\n", "\n").replace("\\r", "\r")),
        "bytes" => println!("{}", (line.clone().into_bytes().into_iter().chain(rest())).collect::<Vec<_>>().escape_ascii()),
        "count" => (1..=100_000).filter(|&line| line != number).for_each(|line| println!("{line}")),
        "exit" => process::exit(number as i32),
        "panic" => panic!("as asked"),
        "abort" => process::abort(),
        "spin" => loop {
            black_box(());
        },
        "sleep" => sleep(),
        "touch" => println!("{}", black_box(vec![1u8; number << 20]).len() >> 20),
        "reserve" => println!("{}", black_box(Vec::<u8>::with_capacity(number << 20)).len()),
        "recurse" => println!("{}", recurse(number as u64)),
        "thread" => {
            let deep = thread::Builder::new().stack_size(1 << 30).spawn(move || recurse(number as u64));
            println!("{}", deep.unwrap().join().unwrap());
        }
        "flood" => loop {
            let _ = io::stdout().write_all(&[b'\n'; 1 << 16]);
        },
        "chatter" => {
            eprintln!("first words");
            (0..number).for_each(|_| io::stderr().write_all(&[b'.'; 1 << 20]).unwrap());
            eprintln!("\nlast words");
        }
        "shout" => eprintln!("{}", argument.replace("\\e", "\x1b").replace("\\r", "\r")),
        "babble" => (0..number).for_each(|line| eprintln!("babble {line}")),
        "spawn" => thread::Builder::new().stack_size(number << 20).spawn(|| ()).unwrap().join().unwrap(),
        "overflow" => println!("{}", black_box(u8::MAX) + 1),
        "judge" => println!("{} {:?}", cfg!(ONLINE_JUDGE), env::var("ONLINE_JUDGE").ok()),
        "litter" => println!("{}", fs::File::create_new("litter").is_ok()),
        #[cfg(unix)]
        "breed" => {
            use std::os::unix::process::CommandExt;
            let child = || process::Command::new(env::current_exe().unwrap());
            let plain = child().arg("sleep").spawn().unwrap().id();
            let escaped = child().arg("sleep").process_group(0).spawn().unwrap().id();
            fs::write(argument, format!("{} {plain} {escaped}\n", process::id())).unwrap();
            sleep();
        }
        "guess" => {
            let (mut low, mut high) = (1, 100);
            while low <= high {
                let middle = (low + high) / 2;
                println!("{middle}");
                line.clear();
                io::stdin().read_line(&mut line).unwrap();
                match line.trim() {
                    "lower" => high = middle - 1,
                    "higher" => low = middle + 1,
                    reply => return assert_eq!(reply, "correct"),
                }
            }
        }
        _ => panic!("no such action"),
    }
}
