use super::writer::{Style, Word, Writer};
use crate::bundle::sources::lexer::lex;
use crate::system::fuzzing::seeds;
use fastrand::Rng;
use proc_macro2::{TokenStream, TokenTree};

const PIECES: &str = r####"a b r c br e3 f32 _ r#fn größe 0 1 1. 1.5 1e3 0x1e 2_u8 'a' '\'' b'x' 'a 'static "s" "\"//" r"\" r#"""# b"" c""
    + - * / % ^ ! & | = < > @ . , ; : # $ ? ~ && || << >> += -= /= == != <= >= <<= >>= .. ... ..= :: -> => <- () [] {}"####;

fn random_text(random: &mut Rng) -> String {
    let pieces: Vec<&str> = PIECES.split_whitespace().collect();
    let mut piece = || {
        [
            *random.choice(&pieces).unwrap(),
            random
                .choice([" ", "\n", " /* /**/ */ ", " // c\n"])
                .unwrap(),
        ]
        .concat()
    };
    (0..12).map(|_| piece()).collect()
}

fn minify(text: &str) -> String {
    restyle(text, Style::Minified)
}

fn restyle(text: &str, style: Style) -> String {
    let mut writer = Writer::new(String::new(), style);
    let mut end = 0;
    for lexeme in lex(text).unwrap() {
        let gap = &text[std::mem::replace(&mut end, lexeme.bytes.end)..lexeme.bytes.start];
        let (kind, text) = (lexeme.kind.unwrap(), &text[lexeme.bytes]);
        writer.word(
            gap,
            Word {
                kind,
                text,
                joint: lexeme.joint,
                origin: None,
                is_observed: false,
            },
        );
    }
    writer.finish().text
}

/// With each operator whole.
fn our_tokens(text: &str) -> Vec<(&str, bool)> {
    lex(text)
        .unwrap()
        .into_iter()
        .map(|lexeme| (&text[lexeme.bytes], lexeme.joint))
        .collect()
}

/// An independent lexer, which splits operators and lifetimes into characters.
fn reference_tokens(stream: TokenStream) -> Vec<String> {
    let spell = |tree| match tree {
        TokenTree::Group(group) => format!(
            "{:?}{:?}",
            group.delimiter(),
            reference_tokens(group.stream())
        ),
        other => other.to_string(),
    };
    stream.into_iter().map(spell).collect()
}

#[test]
fn fuzzed_text_keeps_its_tokens_when_minified_or_compact() {
    for seed in seeds(10_000) {
        let text = random_text(&mut Rng::with_seed(seed));
        let minified = restyle(&text, [Style::Minified, Style::Compact][seed as usize % 2]);
        assert_eq!(
            our_tokens(&minified),
            our_tokens(&text),
            "{text:?} became {minified:?}"
        );
        let reference = |text: &str| reference_tokens(text.parse().unwrap());
        assert_eq!(
            reference(&minified),
            reference(&text),
            "{text:?} became {minified:?}"
        );
        proc_macro2::extra::invalidate_current_thread_spans();
    }
}

#[test]
fn fuzzed_characters_are_lexed_or_refused_and_survive_minifying() {
    let alphabet: Vec<char> = "abre01_.'\"#\\/*!<-=: \n語".chars().collect();
    let mut accepted = 0;
    for seed in seeds(30_000) {
        let mut random = Rng::with_seed(seed);
        let text: String = (0..random.usize(..9))
            .map(|_| *random.choice(&alphabet).unwrap())
            .collect();
        let is_code =
            lex(&text).is_ok_and(|lexemes| lexemes.iter().all(|lexeme| lexeme.kind.is_some()));
        if is_code && text.parse::<TokenStream>().is_ok() {
            assert_eq!(our_tokens(&minify(&text)), our_tokens(&text), "{text:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 5_000, "{accepted}");
}

#[test]
fn only_needed_spaces_stay() {
    assert_eq!(
        minify("let x = a - - b . 0 . c ( 1 . max ( 2 ) ) ;"),
        "let x=a--b.0.c(1.max(2));\n"
    );
    assert_eq!(
        minify("a < - 1 & & b / * p + 1. .. t . 0 . 1"),
        "a< -1& &b/ *p+1. ..t.0 .1\n"
    );
}

#[test]
fn compact_text_has_a_statement_on_each_line() {
    let typed = "
        fn sum(values: [u32; 2],
               start: u32) -> Pair {
            // Why.
            let mut total = start; total += values
                .iter()
                .sum::<u32>();
            match total {
                0 => Pair { left: 0, right: 1 },
                _ => todo!(),
            }
        }";
    let lines = [
        "fn sum(values:[u32;2],start:u32)->Pair{",
        "let mut total=start;",
        "total+=values.iter().sum::<u32>();",
        "match total{",
        "0=>Pair{left:0,right:1},",
        "_=>todo!(),",
        "}}\n",
    ];
    assert_eq!(restyle(typed, Style::Compact), lines.join("\n"));
}
