//! Every problem's bundle compiles alone without warnings, and is right on its samples and at its full
//! bounds. Library Checker's bundles are made here. The others are committed, and must be up to date.

mod full_bounds;
#[path = "solutions/library.rs"]
mod library;

use std::fs;
use std::path::PathBuf;
use support::{Compiled, ladder, repository, run};

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

fn check(name: &str) {
    if name.starts_with("library-checker-") {
        run(ladder!("bundle", name).current_dir(repository()))
            .exits(0)
            .never_says("warning");
    }
    let problem = repository().join("solutions").join(name);
    let source = fs::read_to_string(problem.join("main.rs")).unwrap();
    // Fast enough for the largest inputs, and much quicker to build than a judge's level.
    let program = Compiled::new(&source, "2024", &["-Copt-level=1"]);
    assert_eq!(program.rustc.stderr, "");

    let inputs: Vec<_> = entries(problem.join("samples"))
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .collect();
    assert!(!inputs.is_empty(), "it has no samples");
    for input in inputs {
        let answer = fs::read_to_string(input.with_extension("out")).unwrap();
        let output = program.run(&fs::read(&input).unwrap()).exits(0).stdout;
        assert_eq!(output.trim_end(), answer.trim_end(), "{}", input.display());
    }
    match full_bounds::case(name, full_bounds::modulus_of(name)) {
        Some(case) => {
            let output = program.run(case.input.as_bytes()).exits(0).stdout;
            assert!(case.accepts(&output), "it is wrong at its full bounds");
        }
        None => assert!(
            !name.starts_with("library-checker-"),
            "it has no largest case"
        ),
    }
}

/// A test for each problem, named as its folder is.
macro_rules! problems {
    ($($(#[$slow:meta])? $name:ident)*) => {
        const TESTS: &[&str] = &[$(stringify!($name)),*];
        $(
            #[test]
            $(#[$slow])?
            fn $name() {
                check(&stringify!($name).replace('_', "-"));
            }
        )*
    };
}

problems! {
    cses_1099
    #[ignore = "slow"] library_checker_bernoulli_number
    #[ignore = "slow"] library_checker_binomial_coefficient
    #[ignore = "slow"] library_checker_bitwise_and_convolution
    #[ignore = "slow"] library_checker_bitwise_xor_convolution
    #[ignore = "slow"] library_checker_characteristic_polynomial
    #[ignore = "slow"] library_checker_composition_of_formal_power_series_large
    #[ignore = "slow"] library_checker_compositional_inverse_of_formal_power_series_large
    #[ignore = "slow"] library_checker_convolution_mod
    #[ignore = "slow"] library_checker_convolution_mod_1000000007
    #[ignore = "slow"] library_checker_counting_primes
    #[ignore = "slow"] library_checker_discrete_logarithm_mod
    #[ignore = "slow"] library_checker_division_of_big_integers
    #[ignore = "slow"] library_checker_division_of_polynomials
    #[ignore = "slow"] library_checker_exp_of_formal_power_series
    #[ignore = "slow"] library_checker_factorize
    #[ignore = "slow"] library_checker_find_linear_recurrence
    #[ignore = "slow"] library_checker_gcd_convolution
    #[ignore = "slow"] library_checker_inv_of_formal_power_series
    #[ignore = "slow"] library_checker_inverse_matrix
    #[ignore = "slow"] library_checker_kth_term_of_linearly_recurrent_sequence
    #[ignore = "slow"] library_checker_log_of_formal_power_series
    #[ignore = "slow"] library_checker_matrix_det
    #[ignore = "slow"] library_checker_matrix_det_arbitrary_mod
    #[ignore = "slow"] library_checker_matrix_det_mod_2
    #[ignore = "slow"] library_checker_matrix_product
    #[ignore = "slow"] library_checker_multiplication_of_big_integers
    #[ignore = "slow"] library_checker_multipoint_evaluation
    #[ignore = "slow"] library_checker_nim_product_64
    #[ignore = "slow"] library_checker_polynomial_interpolation
    #[ignore = "slow"] library_checker_polynomial_taylor_shift
    #[ignore = "slow"] library_checker_pow_of_formal_power_series
    #[ignore = "slow"] library_checker_pow_of_matrix
    #[ignore = "slow"] library_checker_product_of_polynomial_sequence
    #[ignore = "slow"] library_checker_shift_of_sampling_points_of_polynomial
    #[ignore = "slow"] library_checker_sqrt_of_formal_power_series
    #[ignore = "slow"] library_checker_subset_convolution
    #[ignore = "slow"] library_checker_sum_of_totient_function
    #[ignore = "slow"] library_checker_system_of_linear_equations
    #[ignore = "slow"] luogu_p2490
    #[ignore = "slow"] luogu_p3480
    #[ignore = "slow"] luogu_p3803
    #[ignore = "slow"] luogu_p4239
    #[ignore = "slow"] luogu_p4245
    luogu_p5363
    #[ignore = "slow"] luogu_p5363_mtt
}

#[test]
fn every_problem_has_a_test() {
    let problems = entries(repository().join("solutions"));
    for problem in problems.filter(|folder| folder.join("solution.rs").exists()) {
        let name = problem.file_name().unwrap().to_str().unwrap();
        assert!(TESTS.contains(&&*name.replace('-', "_")), "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn committed_bundles_are_up_to_date() {
    run(ladder!("bundle", "--check", "luogu-*", "cses-*").current_dir(repository()))
        .exits(0)
        .never_says("warning");
}
