//! A bundle over its judge's limit is made to fit, a step at a time.

use crate::contest::Contest;
use support::{Compiled, Finished, THOROUGH, repository, run};

const SOLUTION: &str = "\
// As I typed it.
fn main() {
    let total   =   library::Total::from(20_u32);
    println!(\"{}\", total.doubled()   +   2);
}
";

/// A library in which each step has about 3,000 bytes to remove.
fn contest() -> Contest {
    let contest = Contest::with(SOLUTION);
    contest.sample("1", "", "42\n");
    let filler = |name: &str| format!("std::hint::black_box(\"{name} {}\");", "-".repeat(3000));
    let library = format!(
        "pub struct Total(u32);
impl From<u32> for Total {{
    fn from(value: u32) -> Self {{
        // remark {}
        Self(value)
    }}
}}
impl From<u8> for Total {{
    fn from(value: u8) -> Self {{
        {}
        Self(value.into())
    }}
}}
impl Total {{
    pub fn doubled(&self) -> u32 {{
        #[cfg(feature = \"cheap\")]
        {}
        #[cfg(feature = \"dear\")]
        {}
        let twice_the_value = 2 * self.0;
        twice_the_value
    }}
}}
",
        "-".repeat(3000),
        filler("uninstantiated"),
        filler("cheap"),
        filler("dear"),
    );
    contest.write("library/src/lib.rs", library);
    contest.write(
        "library/Cargo.toml",
        "[package]\nname = 'library'\nversion = '0.1.0'\nedition = '2024'\n\
         metadata.ladder.speed-ups = ['cheap', 'dear']\n\
         [features]\ndefault = ['dear', 'cheap']\ncheap = []\ndear = []\navx512 = []\n",
    );
    contest.settings("judge = 'small'");
    contest
}

fn run_under(contest: &Contest, limit: usize, line: &str) -> Finished {
    let profile = format!("[small]\nflags = []\nsource-limit = {limit}");
    contest.write("judges.toml", profile);
    contest.run(line)
}

#[test]
fn fitting_stops_at_the_first_step_that_fits() {
    let contest = contest();
    let removable = ["uninstantiated", "remark", "cheap", "dear"];
    let notes = [
        "never instantiates (it runs as fast as before)",
        "comments and indentation (they are harder to read, but no slower)",
        "turned off library/cheap (it is slower",
        "turned off library/cheap, library/dear (it is slower",
    ];
    for steps in 0..=removable.len() {
        let limit = 14_000 - 3000 * steps;
        let tested = run_under(&contest, limit, "test").exits(0).prints("AC");
        let lines: Vec<_> = tested
            .stderr
            .lines()
            .filter(|it| it.contains("Fitted"))
            .collect();
        match steps.checked_sub(1) {
            None => assert!(lines.is_empty(), "{lines:?}"),
            Some(last) => assert!(
                matches!(lines[..], [line] if line.contains(notes[last])),
                "{lines:?}"
            ),
        }
        let bundle = contest.read("solutions/a/main.rs");
        assert!(bundle.len() <= limit);
        for (step, word) in removable.iter().enumerate() {
            assert_eq!(
                bundle.contains(word),
                step >= steps,
                "{word} after {steps} steps"
            );
        }
        assert!(bundle.contains(&SOLUTION[..SOLUTION.find("library").unwrap()]));
        assert!(bundle.contains("total.doubled()   +   2"));
        assert_eq!(
            bundle.contains("\nlet twice_the_value=2*self.0;\n"),
            steps >= 2
        );
        contest.run("bundle --check").exits(0);
    }
}

#[test]
fn a_first_fit_keeps_the_meaning_of_the_library_s_edition() {
    let contest = contest();
    let (manifest, library) = ("library/Cargo.toml", "library/src/lib.rs");
    contest.write(manifest, contest.read(manifest).replace("2024", "2021"));
    // From 2024 on, this yields the numbers themselves, which cannot be dereferenced.
    let doubled = "Box::<[u32]>::from([self.0; 2]).into_iter().map(|it| *it).sum()";
    contest.write(
        library,
        contest.read(library).replace("2 * self.0", doubled),
    );
    contest.write(
        "judges.toml",
        "[small]\nflags = []\nedition = '2024'\nsource-limit = 5000",
    );
    let fit = || {
        let mut test = contest.command("test");
        run(test.env("LADDER_CACHE_DIR", contest.path("cache")))
            .exits(0)
            .prints("AC")
            .says("turned off library/cheap (");
        contest.read("solutions/a/main.rs")
    };
    assert_eq!(fit(), fit());
}

#[test]
#[ignore = "slow"]
fn a_bundle_that_cannot_fit_is_judged_and_then_refused() {
    let contest = contest();
    // The bundle of an earlier text does not stay.
    run_under(&contest, 14_000, "bundle").exits(0);
    run_under(&contest, 100, "test")
        .exits(2)
        .prints("AC")
        .says("over small's limit of 100")
        .says("  library\n")
        .says("  solution.rs\n")
        .says("`--minify` is not enough");
    assert!(!contest.path("solutions/a/main.rs").exists());

    contest.write(
        "solutions/a/solution.rs",
        SOLUTION.replace("+   2", "+ \"2\""),
    );
    for command in ["test", "bundle"] {
        run_under(&contest, 100, command)
            .exits(1)
            .says("solution.rs:4:");
    }
}

#[test]
fn minifying_is_offered_when_it_would_fit_but_never_done_unasked() {
    let contest = contest();
    contest.write(
        "solutions/a/solution.rs",
        format!("{SOLUTION}// {}\n", "-".repeat(5000)),
    );
    run_under(&contest, 2000, "bundle")
        .exits(2)
        .says("With `--minify` it fits");
    run_under(&contest, 2000, "bundle --minify").exits(0);
}

#[test]
#[ignore = "slow"]
fn the_library_s_products_fit_luogu_beside_a_long_solution() {
    let product = |modulus: u32| {
        format!(
            "use library::{{convolution::convolve, io::Io, modint::ModInt}};
fn main() {{
    let mut io = Io::new();
    let (n, m) = io.read();
    let a: Vec<ModInt<{modulus}>> = io.read_vec(n);
    let b = io.read_vec(m);
    io.print(convolve(&a, &b));
}}
"
        )
    };
    let committed = |name: &str| {
        std::fs::read_to_string(repository().join(format!("solutions/{name}/solution.rs"))).unwrap()
    };
    let programs = [
        (
            product(998_244_353),
            15_000,
            products("300 200", 998_244_353),
        ),
        (
            product(1_000_000_007),
            15_000,
            products("300 200", 1_000_000_007),
        ),
        (
            committed("luogu-p4245"),
            15_000,
            products("299 199 1000000009", 1_000_000_009),
        ),
        (
            committed("luogu-p5363-mtt"),
            15_000,
            ("99999 47".to_owned(), "39178973".to_owned()),
        ),
        (
            committed("luogu-p4239"),
            10_000,
            (
                "4 1 1000000006 1000000006 0".to_owned(),
                "1 1 2 3".to_owned(),
            ),
        ),
    ];
    let contest = Contest::empty();
    // The first two need a part of what the third needs.
    let skipped = if THOROUGH { 0 } else { 2 };
    for (source, own_bytes, (input, answer)) in programs.into_iter().skip(skipped) {
        let own = format!("// {}\n", "-".repeat(96)).repeat(own_bytes / 100);
        contest.write("solutions/a/solution.rs", source + &own);
        contest
            .run("bundle --judge luogu")
            .exits(0)
            .never_says("warning");
        let bundle = contest.read("solutions/a/main.rs");
        assert!(bundle.len() <= 50_000 && bundle.contains(&own));
        let output = Compiled::new(&bundle, "2024", &[])
            .run(input.as_bytes())
            .exits(0);
        assert_eq!(output.stdout.trim_end(), answer);
    }
}

/// An input of 300 and 200 random residues after `header`, and their naive product.
fn products(header: &str, modulus: u64) -> (String, String) {
    let mut random = fastrand::Rng::with_seed(modulus);
    let [a, b] = [300, 200].map(|len| (0..len).map(|_| random.u64(..modulus)).collect::<Vec<_>>());
    let mut product = vec![0; 499];
    for (i, x) in a.iter().enumerate() {
        for (j, y) in b.iter().enumerate() {
            product[i + j] = (product[i + j] + x * y) % modulus;
        }
    }
    let line = |values: &[u64]| {
        values
            .iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    (
        format!("{header}\n{}\n{}\n", line(&a), line(&b)),
        line(&product),
    )
}
