//! Whose fault an error is.

use std::{fmt, io};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The program's text is wrong, as for a compile error.
    Sources,
    /// The text is past one of the bundler's limits, so no compiler should be given it either.
    Limit,
    /// The package or the machine is: a manifest, a build script, Cargo, rustc or the disk.
    Setup,
}

impl Fault {
    pub fn of(error: &anyhow::Error) -> Self {
        let mark = error
            .chain()
            .find_map(|cause| cause.downcast_ref::<Marked>());
        // Only these can come of a wrong path or a wrong encoding in the sources.
        let is_of_machine = |it: &io::Error| {
            use io::ErrorKind::*;
            !matches!(
                it.kind(),
                NotFound
                    | InvalidData
                    | InvalidInput
                    | InvalidFilename
                    | IsADirectory
                    | NotADirectory
                    | Other
            )
        };
        match mark {
            Some(marked) => marked.fault,
            None if error
                .chain()
                .filter_map(|it| it.downcast_ref())
                .any(is_of_machine) =>
            {
                Self::Setup
            }
            None => Self::Sources,
        }
    }

    /// Gives `error` this kind, and leaves its message as it is.
    pub fn mark(self, error: anyhow::Error) -> anyhow::Error {
        Marked { fault: self, error }.into()
    }
}

pub fn in_setup(error: anyhow::Error) -> anyhow::Error {
    Fault::Setup.mark(error)
}

#[derive(Debug)]
struct Marked {
    fault: Fault,
    error: anyhow::Error,
}

impl fmt::Display for Marked {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.error)
    }
}

impl std::error::Error for Marked {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.error.source()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use anyhow::anyhow;

    #[test]
    fn the_mark_survives_context_and_does_not_show() {
        let error = in_setup(anyhow!("cause").context("inner")).context("outer");
        assert_eq!(Fault::of(&error), Fault::Setup);
        assert_eq!(format!("{error:#}"), "outer: inner: cause");
        assert_eq!(Fault::of(&anyhow!("syntax error")), Fault::Sources);
    }
}
