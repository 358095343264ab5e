//! Ways to use standard input and output. The argument picks one.

use library::io::{Io, print, println};
use std::{fmt, process::exit, thread};

fn on_thread(work: fn()) {
    thread::spawn(work).join().unwrap();
}

fn echo() {
    let mut io = Io::new();
    let number: u32 = io.read();
    io.print(number);
}

/// It prints while it is printed.
struct Chatty;

impl fmt::Display for Chatty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        print!("[");
        Io::new().print("b]");
        f.write_str("")
    }
}

struct Farewell;

impl Drop for Farewell {
    fn drop(&mut self) {
        println!("2");
        Io::new().print(3);
    }
}

thread_local!(static FAREWELL: Farewell = const { Farewell });

fn main() {
    match std::env::args().nth(1).unwrap().as_str() {
        "exit" => {
            let mut io = Io::new();
            io.print(1);
            println!("2");
            write!(io, "3");
            exit(3);
        }
        "exit-on-a-thread" => {
            println!("1");
            on_thread(|| {
                println!("2");
                let mut io = Io::new();
                io.print(3);
                exit(3);
            });
        }
        "exit-on-a-silent-thread" => {
            println!("1");
            on_thread(|| exit(3));
        }
        "panic" => {
            println!("1");
            let mut io = Io::new();
            io.print(2);
            io.read::<u8>();
        }
        "forget" => Box::leak(Box::new(Io::new())).print(1),
        "print-in-a-destructor" => on_thread(|| FAREWELL.with(|_| println!("1"))),
        "one-after-another" => {
            let count: u32 = Io::new().read();
            (0..count).for_each(|_| echo());
        }
        "one-inside-another" => {
            let mut io = Io::new();
            for _ in 0..io.read::<u32>() / 2 {
                let number: u32 = io.read();
                io.print(number);
                echo();
            }
        }
        "one-on-each-thread" => {
            echo();
            on_thread(echo);
            on_thread(|| println!("{}", Io::new().read_line()));
            echo();
        }
        "two-readers" => {
            let mut io = Io::new();
            io.read::<u8>();
            on_thread(echo);
        }
        "mixed" => {
            let mut io = Io::new();
            for i in 0..30_000 {
                print!("{i}: ");
                io.print([i, i]);
                println!();
            }
        }
        "nested" => {
            println!("a{Chatty}c");
            writeln!(Io::new(), "{Chatty}");
        }
        "parallel" => {
            println!("first");
            thread::scope(|scope| {
                for thread in 0..4 {
                    scope.spawn(move || (0..20_000).for_each(|i| println!("{thread} {i}")));
                }
            });
            println!("last");
        }
        "interactive" => {
            let mut number = 0;
            while number < 5 {
                println!("? {number}");
                number = Io::new().read();
            }
        }
        other => panic!("no scenario {other}"),
    }
}
