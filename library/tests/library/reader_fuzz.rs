//! The reader against `split` and `parse`, on random bytes that arrive in random pieces.
//! Set `LADDER_FUZZ_SECONDS` to go on past the first seeds.

use crate::support::*;
use library::io::{Io, Readable};
use library::modint::ModInt;
use std::io::{sink, ErrorKind, Read, Result};
use std::time::Instant;
use std::{fmt::Debug, str::FromStr};

/// A pipe that delivers at most `most` bytes at once, and is sometimes interrupted.
struct Pipe<'a> {
    bytes: &'a [u8],
    most: usize,
    random: Random,
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if self.random.below(20) == 0 {
            return Err(ErrorKind::Interrupted.into());
        }
        let len = buffer.len().min(1 + self.random.below(self.most));
        self.bytes.read(&mut buffer[..len])
    }
}

fn random_input(random: &mut Random) -> Vec<u8> {
    let (bits, rarity) = (
        random.pick(&[3, 8, 31, 54, 64]),
        random.pick(&[2, 50, 5000]),
    );
    let odd: [&[u8]; 12] = [
        b"-",
        b"+",
        b"/",
        b":",
        b"!",
        b"000000000",
        b"\r\n",
        b"\r",
        b"\0",
        b"  ",
        b"\xb0",
        "é".as_bytes(),
    ];
    let mut bytes = Vec::new();
    for _ in 0..random.of_any_size(11) {
        while random.below(rarity) == 0 {
            let any = [random.next() as u8];
            bytes.extend(if random.below(4) == 0 {
                &any
            } else {
                random.pick(&odd)
            });
        }
        bytes.extend(random.of_any_size(bits).to_string().bytes());
        bytes.extend((random.below(rarity) > 0).then(|| random.pick(b"   \n")));
    }
    bytes
}

/// What `Io` should do, on the whole input at once.
struct Model<'a> {
    rest: &'a [u8],
    after_token: bool,
}

impl Model<'_> {
    fn read<T: FromStr>(&mut self) -> Option<T> {
        let start = self.rest.iter().position(|&byte| byte > b' ')?;
        let token = self.rest[start..].split(|&byte| byte <= b' ').next()?;
        (self.rest, self.after_token) = (&self.rest[start + token.len()..], true);
        std::str::from_utf8(token).ok()?.parse().ok()
    }

    fn read_vec<T: FromStr>(&mut self, len: usize) -> Option<Vec<T>> {
        (0..len).map(|_| self.read()).collect()
    }

    fn line(&mut self) -> Option<String> {
        let line = self.rest.split(|byte| b"\r\n".contains(byte)).next()?;
        let rest = (!self.rest.is_empty()).then(|| &self.rest[line.len()..])?;
        self.rest = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or(rest);
        match std::mem::take(&mut self.after_token).then(|| line.iter().position(|&b| b > b' ')) {
            Some(None) => self.line(),
            start => String::from_utf8(line[start.flatten().unwrap_or(0)..].to_vec()).ok(),
        }
    }
}

/// Whether both succeeded. They must not differ, and a failure must be one of our own messages.
fn agree<T: PartialEq + Debug>(expected: Option<T>, action: impl FnOnce() -> T) -> bool {
    let actual = outcome(action);
    if let Err(message) = &actual {
        assert!(message.starts_with("expected "), "{message}");
    }
    assert_eq!(actual.ok(), expected);
    expected.is_some()
}

fn integers<T: Readable + TryFrom<u64> + FromStr + PartialEq + Debug>(
    io: &mut Io,
    model: &mut Model,
    len: usize,
) -> bool {
    agree(model.read_vec::<T>(len), || io.read_integers(len))
}

fn fuzz(seed: u64) {
    let mut random = Random(seed);
    let bytes = random_input(&mut random);
    let most = random.pick(&[1, 7, 200, 1 << 20]);
    let mut io = Io::over(
        Pipe {
            bytes: &bytes,
            most,
            random: Random(!seed),
        },
        sink(),
    );
    let mut model = Model {
        rest: &bytes,
        after_token: false,
    };
    loop {
        let len = random.of_any_size(9) as usize;
        let succeeded = match random.below(12) {
            0 => integers::<u8>(&mut io, &mut model, len),
            1 => integers::<i32>(&mut io, &mut model, len),
            2 | 3 => integers::<u64>(&mut io, &mut model, len),
            4 | 5 => integers::<i64>(&mut io, &mut model, len),
            6 | 7 => integers::<ModInt<1_000_003>>(&mut io, &mut model, len),
            8 => agree(model.read_vec::<String>(len), || io.read_vec(len)),
            9 => agree(model.read::<f64>(), || io.read()),
            _ => agree(model.line(), || io.read_line()),
        };
        if !succeeded {
            return;
        }
    }
}

#[test]
fn the_reader_agrees_with_its_model() {
    let seconds = std::env::var("LADDER_FUZZ_SECONDS").map_or(0.0, |s| s.parse().expect("seconds"));
    let start = Instant::now();
    for seed in (0..).take_while(|&seed| seed < 3000 || start.elapsed().as_secs_f64() < seconds) {
        if let Err(message) = outcome(|| on_every_path(|_| fuzz(seed))) {
            panic!("seed {seed}: {message}");
        }
    }
}
