//! The comparisons, against a naive version.

use super::difference::describe;
use super::rules::Rules;
use crate::system::files::text::{BOM, clean};
use crate::workspace::settings::Comparison;

/// The rules once more, written for clarity alone.
fn naive_accepts(rules: &Rules, answer: &[u8], output: &[u8]) -> bool {
    let spaces = [' ', '\t', '\r', '\n', '\x0c'];
    let rows = |bytes: &[u8]| {
        let mut text: String = bytes
            .strip_prefix(BOM)
            .unwrap_or(bytes)
            .iter()
            .map(|&byte| char::from(byte))
            .collect();
        if rules.ignore_case {
            text.make_ascii_lowercase();
        }
        if rules.comparison == Comparison::Tokens {
            text = text.replace('\n', " ");
        }
        let mut rows: Vec<String> = text
            .split('\n')
            .map(|row| row.trim_end_matches(spaces).to_owned())
            .collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        if rules.comparison == Comparison::TokensByLine {
            rows.retain(|row| !row.is_empty());
        }
        let is_spacing_free = rules.comparison != Comparison::Lines || rules.tolerance.is_some();
        let words = |row: String| match is_spacing_free {
            true => row
                .split(spaces)
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect(),
            false => vec![row],
        };
        rows.into_iter().map(words).collect::<Vec<Vec<String>>>()
    };
    let agree =
        |(a, b): (&String, &String)| match (rules.tolerance, a.parse::<f64>(), b.parse::<f64>()) {
            (Some((absolute, relative)), Ok(x), Ok(y)) if x.is_finite() && y.is_finite() => {
                (x - y).abs() <= absolute + 1e-15 || (x - y).abs() <= (relative + 1e-15) * x.abs()
            }
            _ => a == b,
        };
    let (wanted, got) = (rows(answer), rows(output));
    wanted.len() == got.len()
        && wanted
            .iter()
            .zip(&got)
            .all(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(agree))
}

#[test]
fn fuzzed_comparisons_match_the_naive_one_and_can_be_described() {
    let pieces: Vec<&[u8]> = b" | | |\n|\n|\n|\r\n|\r|\t|\x0c|0|1|1.0|1.05|-|e|.|1e999|nan|inf|Yes|yes|\0|\x1b|\x1a|\xff|\xfe|\xef\xbb\xbf|\xc2\xa0|\xe4\xb8\xad"
        .split(|&byte| byte == b'|')
        .collect();
    let mut seen = [0; 2];
    for seed in crate::system::fuzzing::seeds(10_000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let longest = if seed % 50 == 0 { 400 } else { 12 };
        let mut text: Vec<_> = (0..random.usize(..longest))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        let answer = text.concat();
        for _ in 0..random.usize(..3) {
            let at = random.usize(..=text.len());
            let end = text.len().min(at + random.usize(..2));
            text.splice(
                at..end,
                random.bool().then(|| pieces[random.usize(..pieces.len())]),
            );
        }
        let output = text.concat();
        let rules = Rules {
            comparison: [
                Comparison::Lines,
                Comparison::Tokens,
                Comparison::TokensByLine,
            ][random.usize(..3)],
            ignore_case: random.bool(),
            tolerance: random.bool().then_some((0.1, 0.01)),
        };
        let difference = rules.first_difference(&answer, &output);
        assert_eq!(
            difference.is_none(),
            naive_accepts(&rules, &answer, &output),
            "seed {seed}: {rules:?} {answer:?} {output:?}"
        );
        let differing = rules.differing_lines(&answer, &output);
        assert!(difference.is_none() || differing > 0, "seed {seed}");
        seen[usize::from(difference.is_some())] += 1;
        if let Some(at) = difference {
            let description = describe(&rules, &answer, &output, at);
            assert!(
                description.len() < 40_000 && !description.contains(['\0', '\r']),
                "seed {seed}"
            );
        }
        let cleaned = clean(&answer);
        assert!(
            cleaned.contains(&0) || !cleaned.ends_with(b"\r\n"),
            "seed {seed}"
        );
    }
    assert!(seen.iter().all(|&count| count > 2000), "{seen:?}");
}
