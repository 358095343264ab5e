//! Whose fault an error is.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The program's text is wrong, as for a compile error.
    Sources,
    /// The package or the machine is: a manifest, a build script, Cargo, rustc or the disk.
    Setup,
}

impl Fault {
    pub fn of(error: &anyhow::Error) -> Self {
        match error.chain().any(|cause| cause.is::<SetupError>()) {
            true => Self::Setup,
            false => Self::Sources,
        }
    }
}

/// Marks `error` as a [`Fault::Setup`], and leaves its message as it is.
pub fn in_setup(error: anyhow::Error) -> anyhow::Error {
    SetupError(error).into()
}

#[derive(Debug)]
struct SetupError(anyhow::Error);

impl fmt::Display for SetupError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.0)
    }
}

impl std::error::Error for SetupError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source()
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
