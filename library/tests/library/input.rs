use crate::support::*;
use library::io::{Io, Readable};
use library::modint::ModInt;
use std::cell::RefCell;
use std::io::{sink, Read, Result, Write};

fn over(text: &str) -> Io<'_> {
    Io::over(text.as_bytes(), sink())
}

#[test]
fn every_kind_of_value_is_read() {
    let mut io = over("-128 +7\t1e-3\r\n字 wörd\x0b\x0c-1 1 2 3\r#.\n.#\n\n340282366920938463463374607431768211455\x1a");
    assert_eq!(io.read::<(i8, u8, f64)>(), (-128, 7, 0.001));
    assert_eq!(io.read::<(char, String)>(), ('字', "wörd".into()));
    assert_eq!(io.read::<(ModInt<7>, [u8; 3])>(), (6.into(), [1, 2, 3]));
    assert_eq!(io.read_grid(2), [b"#.", b".#"]);
    assert_eq!(io.read::<u128>(), u128::MAX);
    assert!(!io.has_token());
}

#[test]
fn bad_input_says_what_was_expected() {
    assert_refused("expected u32, found end of input", || {
        over(" \n").read::<u32>()
    });
    assert_refused("String, found end of input", || over("").read::<String>());
    assert_refused("expected u8, found \"256\"", || over("256").read::<u8>());
    assert_refused("expected usize, found \"-1\"", || {
        over("-1").read::<usize>()
    });
    assert_refused("expected char, found \"ab\"", || over("ab").read::<char>());
    assert_refused("ModInt<7>, found \"1x\"", || over("1x").read::<ModInt<7>>());
    assert_refused("expected u8, found end", || over("1").read::<[u8; 2]>());
    assert_refused("expected a word", || over("a").read_grid(2));
    assert_refused("expected a line", || over("").read_line());
    let long = format!("{}1:3 {}", "12 ".repeat(99), "12 ".repeat(99));
    assert_refused("expected i64, found \"1:3\"", || {
        over(&long).read_integers::<i64>(150)
    });
}

#[test]
fn integers_at_the_edges_of_their_types_read_as_parse_does() {
    let powers = (0..23).map(|exponent| 10i128.pow(exponent));
    let edges = powers.chain([7, 8, 15, 16, 31, 32, 63, 64, 65].map(|bits| 1 << bits));
    let sizes = edges.flat_map(|edge| [edge - 1, edge, edge + 1]);
    let forms = |size| ["", "-", "+", "00", "-0"].map(|prefix| format!("{prefix}{size}"));
    let damaged = |token: String| [format!("{token}:"), format!("{token}/1"), token];
    for token in sizes.flat_map(forms).flat_map(damaged).chain(["-".into()]) {
        // The first token fills the buffer, and the spaces keep the second from its end.
        let text = format!("0\r\n{token}{:30}", "");
        macro_rules! check {
            ($($T:ty)*) => {$(
                let read = outcome(|| over(&text).read::<(u8, $T)>().1);
                assert_eq!(read.ok(), token.parse().ok(), "{token}");
            )*};
        }
        check!(u8 i32 u64 i64 i128 ModInt<1_000_003>);
    }
}

#[derive(Debug, PartialEq)]
struct Vertex(u64);

impl Readable for Vertex {
    fn read(io: &mut Io) -> Self {
        Self(io.read::<u64>() - 1)
    }
}

impl From<u64> for Vertex {
    fn from(index: u64) -> Self {
        Self(index)
    }
}

#[test]
fn a_custom_type_reads_the_same_on_every_path() {
    let text: String = (1..=2000).map(|number| format!("{number} ")).collect();
    let expected: Vec<Vertex> = (0..2000).map(Vertex).collect();
    on_every_path(|_| assert_eq!(over(&text).read_integers::<Vertex>(2000), expected));
}

#[test]
fn indices_count_from_one() {
    let mut io = over("3 1 2 4 5 6 7 -8 0");
    assert_eq!(io.read_one_based(), 2);
    assert_eq!(io.read_one_based_vec(2), [0, 1]);
    assert_eq!(io.read_one_based_pairs(1), [(3, 4)]);
    assert_eq!(io.read_one_based_edges(1), [(5, 6, -8)]);
    assert_refused("expected an index from 1, found 0", || io.read_one_based());
}

#[test]
fn lines_follow_tokens_under_every_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["1 ", "  a b ", "", "2 the rest", "last"].join(end);
        let mut io = over(&text);
        assert_eq!(io.read::<u8>(), 1);
        assert_eq!([io.read_line(), io.read_line()], ["  a b ", ""]);
        assert_eq!(io.read::<u8>(), 2);
        assert_eq!([io.read_line(), io.read_line()], ["the rest", "last"]);
    }
}

#[test]
fn a_byte_order_mark_is_skipped() {
    assert_eq!(over("\u{feff}12").read::<u8>(), 12);
    assert_eq!(over("\u{feff} a").read_line(), " a");
    assert!(!over("\u{feff}").has_token());
    let apart = "\u{feff}".as_bytes().chain("\n7".as_bytes());
    assert_eq!(Io::over(apart, sink()).read::<u8>(), 7);
}

#[test]
fn tokens_and_vectors_may_outgrow_the_buffer() {
    let (word, numbers) = (
        "x".repeat(1 << 20),
        (0..600_000u32).map(|i| i.wrapping_mul(2_654_435_761)),
    );
    let listed: Vec<String> = numbers.clone().map(|x| x.to_string()).collect();
    let text = format!("{word} {}\n{word}", listed.join(" "));
    let mut io = over(&text);
    assert!(io.read::<String>() == word);
    assert!(io
        .read_integers::<u32>(listed.len())
        .into_iter()
        .eq(numbers));
    assert!(io.read_line() == word);
    assert!(over(&text).read_grid(2) == [word.as_bytes(), b"0"]);
}

/// Answers each line with its double, and fails a read that a real judge would never answer.
struct Judge<'a>(&'a RefCell<Vec<u8>>);

impl Write for Judge<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Read for Judge<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let question = String::from_utf8(self.0.take()).unwrap();
        assert!(question.ends_with('\n'), "both sides are waiting");
        let answer = format!("{0} {0}\r\n", question.trim());
        answer.as_bytes().read(buffer)
    }
}

#[test]
fn interaction_needs_no_flush_and_never_reads_too_far() {
    let questions = RefCell::default();
    let mut io = Io::over(Judge(&questions), Judge(&questions));
    for len in 1..100 {
        io.print(vec![len; len]);
        assert_eq!(io.read_integers::<usize>(2 * len), vec![len; 2 * len]);
        writeln!(io, "a {len}");
        assert_eq!(io.read_line(), format!("a {len} a {len}"));
    }
}

/// Only an integer's single operator for references tells what these vectors hold.
#[test]
#[allow(clippy::assign_op_pattern)]
fn a_vector_s_type_is_inferred_from_arithmetic() {
    let (mut io, mut total) = (over("1 2 4 7 8"), 0u64);
    for term in &io.read_vec(3) {
        total = total + term;
    }
    let scaled: Vec<i64> = io.read_vec(2).iter().map(|value| 2i64 * value).collect();
    assert_eq!((total, scaled), (7, vec![14, 16]));
}

#[test]
fn long_integers_are_read_in_vectors_as_parse_reads_them() {
    let random = &mut Random(1);
    let edges = [
        u64::MAX as u128,
        1 << 64,
        10u128.pow(16),
        10u128.pow(32) - 1,
        10u128.pow(32),
    ];
    for edge in edges {
        let mut values: Vec<u128> = (0..900).map(|_| random.of_any_size(64).into()).collect();
        values[random.below(900)] = edge;
        let text: String = values
            .iter()
            .map(|it| format!("{it}{}", random.pick(&[" ", "\r\n"])))
            .collect();
        on_every_path(|_| assert_eq!(over(&text).read_integers::<u128>(900), values));
    }
}
