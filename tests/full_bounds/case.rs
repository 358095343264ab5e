//! An input, and the test of an output for it.

use std::fmt::Write;

type Test = Box<dyn Fn(&str) -> bool>;

pub struct Case {
    pub input: String,
    test: Test,
}

impl Case {
    /// `test` gets all the numbers of the output.
    pub fn new(lines: &[&[u64]], test: impl Fn(&[u64]) -> bool + 'static) -> Self {
        let mut input = String::new();
        for line in lines {
            for number in *line {
                write!(input, "{number} ").unwrap();
            }
            input.pop();
            input.push('\n');
        }
        Self::of_text(input, move |output| {
            let numbers: Result<Vec<_>, _> =
                output.split_ascii_whitespace().map(str::parse).collect();
            numbers.is_ok_and(|numbers| test(&numbers))
        })
    }

    pub fn of_text(input: String, test: impl Fn(&str) -> bool + 'static) -> Self {
        let test = Box::new(test);
        Self { input, test }
    }

    pub fn accepts(&self, output: &str) -> bool {
        (self.test)(output)
    }
}
