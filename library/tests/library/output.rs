use crate::support::*;
use library::io::Io;
use library::modint::ModInt;

fn printed(action: impl FnOnce(&mut Io)) -> String {
    let mut output = Vec::new();
    action(&mut Io::over(std::io::empty(), &mut output));
    String::from_utf8(output).unwrap()
}

macro_rules! prints_as_display {
    ($values:expr) => {
        let values: Vec<_> = $values;
        let words: Vec<String> = values.iter().map(ToString::to_string).collect();
        let line = words.join(" ") + "\n";
        assert!(printed(|io| io.print(&values)) == line);
        assert!(printed(|io| io.print_lines(&values)) == words.join("\n") + "\n");
        on_every_path(|_| assert!(printed(|io| io.print_integers(&values)) == line));
    };
}

#[test]
fn integers_print_as_display_does() {
    let mut random = Random(11);
    let powers = (0..20).map(|exponent| 10i128.pow(exponent));
    let mut values: Vec<i128> = powers.flat_map(|x| [x - 1, x, x + 1, -x, 1 - x]).collect();
    values.extend((0..30_000).map(|_| random.of_any_size(64) as i128 * random.pick(&[1, -1])));
    macro_rules! check {
        ($($T:ty)*) => {$(
            let extremes = [<$T>::MIN; 200].into_iter().chain([<$T>::MAX; 200]);
            prints_as_display!(values.iter().map(|&x| x as $T).chain(extremes).collect());
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    prints_as_display!(values
        .iter()
        .map(|&x| ModInt::<{ 1 << 31 }>::from(x))
        .collect());
}

#[test]
fn runs_of_32_bit_integers_print_on_every_path() {
    let mut random = Random(12);
    let edges = (0..10).flat_map(|exponent| [10u32.pow(exponent) - 1, 10u32.pow(exponent)]);
    let values: Vec<u32> = edges
        .chain((0..10_000).map(|i| i * 10_001))
        .chain((0..50_000).map(|_| random.of_any_size(32) as u32))
        .collect();
    for len in (1..300).chain([values.len()]) {
        prints_as_display!(values[values.len() - len..].to_vec());
    }
    assert_eq!(printed(|io| io.print_integers::<u8>(&[])), "\n");
}

#[test]
fn a_wide_or_negative_value_among_narrow_ones_prints_whole() {
    for stranger in [-1, 1 << 32, i64::MIN] {
        for place in [0, 15, 255, 256, 599] {
            let value = |i: i64| if i == place { stranger } else { i * 7_000_001 };
            prints_as_display!((0..600).map(value).collect());
        }
    }
}

#[test]
fn compound_values_keep_their_order() {
    let text = printed(|io| {
        io.print((1, 'x', "word", 0.5, [2, 3]));
        io.print(Vec::<u8>::new());
        io.print_lines(vec![vec![1, 2], vec![3]]);
        write!(io, "{:03}", 7);
        io.print_grid(["ab", "cd"]);
        io.print_bytes(vec![b'e'; 2]);
    });
    assert_eq!(text, "1 x word 0.5 2 3\n\n1 2\n3\n007ab\ncd\nee\n");
}

#[test]
fn sets_deques_and_iterators_print_as_slices_do() {
    use std::collections::{BTreeSet, HashSet, VecDeque};
    let text = printed(|io| {
        io.print(BTreeSet::from([3, 1, 2]));
        io.print((HashSet::from(["one"]), VecDeque::from([(4, 5), (6, 7)])));
        io.print_all((8..10).rev());
        io.print_all([0; 0]);
        io.print(library::matrix::Matrix::<7>::new([[1, 2], [3, -1]]));
    });
    assert_eq!(text, "1 2 3\none 4 5 6 7\n9 8\n\n1 2\n3 6\n");
}

#[test]
fn a_full_sink_is_reported_once() {
    assert_panics("cannot print", || {
        Io::over(std::io::empty(), &mut [0; 3][..]).print("four")
    });
    assert_panics("first", || {
        let mut full = [0; 0];
        let mut io = Io::over(std::io::empty(), &mut full[..]);
        io.print(1);
        panic!("first");
    });
}
