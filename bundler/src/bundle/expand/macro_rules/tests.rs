use super::definition::Definition;
use super::template::Failure;
use crate::bundle::sources::{Sources, Token};
use crate::bundle::syntax::print;
use crate::system::fuzzing::seeds;
use crate::toolchain::crate_graph::{CrateId, Edition};
use fastrand::Rng;
use std::sync::Arc;

fn tokens(text: &str) -> Option<Arc<Vec<Token>>> {
    let mut sources = Sources::default();
    let source = sources.add_file("test.rs".into(), CrateId(0), text).ok()?;
    Some(sources[source].tokens.clone())
}

fn definition(rules: &str) -> Option<Definition> {
    let rules = tokens(rules)?;
    Definition::parse(rules.clone(), 0..rules.len(), Edition::E2021, &|_| {
        CrateId(0)
    })
}

fn expand(rules: &str, input: &str) -> Result<String, Failure> {
    let expansion = definition(rules)
        .unwrap()
        .expand(&tokens(input).unwrap(), 1)?;
    Ok(print(&expansion.tokens))
}

#[test]
fn repetitions_nest_and_keep_their_separators() {
    let rules = "($($k:ident: $($v:literal),*);* $(;)?) => { $($($k = $v)&&*)|* }";
    assert_eq!(
        expand(rules, "a: 1, -2; b: ; c: 3;").unwrap(),
        "a = 1 && a = - 2 | | c = 3"
    );
}

#[test]
fn a_type_may_end_inside_an_operator() {
    assert_eq!(
        expand("(<$t:ty>) => { $t }", "<Vec<u8>>").unwrap(),
        "Vec < u8 >"
    );
    assert_eq!(
        expand("($a:tt $b:tt) => { $b $a }", ">>= x").unwrap(),
        "x >>="
    );
}

#[test]
fn a_comma_inside_an_expression_does_not_end_it() {
    let rules = "($($e:expr),*) => { $([$e])* }";
    let expected = "[ | a , b | a ] [ f :: < A , B > ( ) ] [ a < b ] [ c > d ]";
    assert_eq!(
        expand(rules, "|a, b| a, f::<A, B>(), a < b, c > d").unwrap(),
        expected
    );
}

#[test]
fn lists_of_different_lengths_do_not_repeat_together() {
    let rules = "($($a:ident)*; $($b:ident)*) => { $($a $b)* }";
    assert_eq!(expand(rules, "x y; z"), Err(Failure::BadRepetition));
    assert_eq!(expand(rules, "1"), Err(Failure::NoRuleMatches));
}

enum Pattern {
    Word(&'static str),
    Capture(usize, &'static str),
    Repeat(Vec<Pattern>, &'static str, char),
}

const WORDS: [&str; 5] = ["a", "b", ",", "=>", "1"];

fn random_pattern(random: &mut Rng, depth: usize, variables: &mut usize) -> Vec<Pattern> {
    let part = |_| match random.usize(..if depth < 2 { 3 } else { 2 }) {
        0 => Pattern::Word(random.choice(WORDS).unwrap()),
        1 => {
            *variables += 1;
            Pattern::Capture(
                *variables,
                random.choice(["tt", "ident", "literal"]).unwrap(),
            )
        }
        _ => {
            // The word keeps every turn from being empty, which rustc rejects.
            let mut body = random_pattern(random, depth + 1, variables);
            body.insert(
                random.usize(..=body.len()),
                Pattern::Word(random.choice(WORDS).unwrap()),
            );
            let operator = random.choice(['*', '+', '?']).unwrap();
            let separator = random.choice(["", ",", "=>"]).filter(|_| operator != '?');
            Pattern::Repeat(body, separator.unwrap_or_default(), operator)
        }
    };
    (0..[3, 2, 1][depth]).map(part).collect()
}

/// The pattern, or with `as_template` the transcriber that writes its input out again.
fn spell(pattern: &[Pattern], as_template: bool) -> String {
    let part = |part: &Pattern| match part {
        Pattern::Word(word) => format!("{word} "),
        Pattern::Capture(index, _) if as_template => format!("$v{index} "),
        Pattern::Capture(index, fragment) => format!("$v{index}:{fragment} "),
        Pattern::Repeat(body, separator, operator) => {
            format!("$({}){separator} {operator} ", spell(body, as_template))
        }
    };
    pattern.iter().map(part).collect()
}

/// Every position at which `pattern` can end when it starts at `at`.
fn naive_ends(pattern: &[Pattern], input: &[&str], at: usize) -> Vec<usize> {
    let Some((first, rest)) = pattern.split_first() else {
        return vec![at];
    };
    let step = |fits: &dyn Fn(&str) -> bool| {
        Vec::from_iter(input.get(at).filter(|word| fits(word)).map(|_| at + 1))
    };
    let middles = match first {
        Pattern::Word(word) => step(&|next| next == *word),
        Pattern::Capture(_, "ident") => step(&|next| matches!(next, "a" | "b")),
        Pattern::Capture(_, "literal") => step(&|next| next == "1"),
        Pattern::Capture(..) => step(&|_| true),
        Pattern::Repeat(body, separator, operator) => {
            let mut ends = naive_ends(body, input, at);
            let mut next = 0;
            while let Some(&end) = ends.get(next).filter(|_| *operator != '?') {
                if separator.is_empty() || input.get(end) == Some(separator) {
                    ends.extend(naive_ends(
                        body,
                        input,
                        end + usize::from(!separator.is_empty()),
                    ));
                }
                next += 1;
            }
            ends.extend((*operator != '+').then_some(at));
            ends
        }
    };
    middles
        .into_iter()
        .flat_map(|middle| naive_ends(rest, input, middle))
        .collect()
}

fn random_input<'a>(pattern: &'a [Pattern], random: &mut Rng, input: &mut Vec<&'a str>) {
    for part in pattern {
        match part {
            _ if random.usize(..12) == 0 => {
                input.extend(random.choice(WORDS).filter(|_| random.bool()))
            }
            Pattern::Word(word) => input.push(word),
            Pattern::Capture(_, fragment) => {
                input.push(if *fragment == "literal" { "1" } else { "b" })
            }
            Pattern::Repeat(body, separator, _) => {
                for turn in 0..random.usize(..3) {
                    input.extend(Some(*separator).filter(|it| turn > 0 && !it.is_empty()));
                    random_input(body, random, input);
                }
            }
        }
    }
}

#[test]
fn fuzzed_patterns_match_as_a_naive_search_does_and_give_their_input_back() {
    let mut outcomes = [0; 3];
    for seed in seeds(4_000) {
        let mut random = Rng::with_seed(seed);
        let (pattern, mut input) = (random_pattern(&mut random, 0, &mut 0), Vec::new());
        random_input(&pattern, &mut random, &mut input);
        let (left, text) = (spell(&pattern, false), input.join(" "));
        let fits = naive_ends(&pattern, &input, 0).contains(&input.len());
        assert_eq!(
            expand(&format!("({left}) => {{}}"), &text).is_ok(),
            fits,
            "{left} on {text}"
        );
        outcomes[usize::from(fits)] += 1;
        // A repetition without a variable cannot be transcribed.
        if let Ok(echo) = expand(
            &format!("({left}) => {{ {} }}", spell(&pattern, true)),
            &text,
        ) {
            assert_eq!(echo, text, "{left}");
            outcomes[2] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn fuzzed_fragments_never_panic_and_take_whole_brackets() {
    let fragments = "block expr ident item lifetime literal meta pat pat_param path stmt tt ty vis";
    let pieces = "a B :: < > >> , ; = => | & * - ! . .. 1 'a \"s\" (x) [x] {x} () # $ fn let if as dyn pub struct mut _ ? + : @";
    let (fragments, pieces): (Vec<_>, Vec<_>) =
        (fragments.split(' ').collect(), pieces.split(' ').collect());
    let mut matches = 0;
    for seed in seeds(6_000) {
        let mut random = Rng::with_seed(seed);
        let text: Vec<&str> = (0..random.usize(..20))
            .map(|_| *random.choice(&pieces).unwrap())
            .collect();
        let mut input = tokens(&text.join(" ")).unwrap().to_vec();
        // The later macros see the opaque fragments of the earlier ones.
        for mark in 1..4 {
            let fragment = random.choice(&fragments).unwrap();
            let rules = format!("($x:{fragment} $($rest:tt)*) => {{ next!($x $($rest)*) }}");
            if let Ok(output) = definition(&rules).unwrap().expand(&input, mark) {
                assert_eq!(
                    output.tokens[2].width as usize,
                    output.tokens.len() - 3,
                    "{fragment} on {text:?}"
                );
                input = output.tokens[3..output.tokens.len() - 1].to_vec();
                let visible: String = input
                    .iter()
                    .filter(|it| !it.is_invisible())
                    .map(|it| it.text)
                    .collect();
                assert_eq!(visible, text.concat(), "{fragment}");
                matches += 1;
            }
        }
    }
    assert!(matches > 2_000, "{matches}");
}
