//! Work that waits until the names that it needs have been found.

use super::context::Context;
use crate::bundle::program::{ItemId, Path};
use crate::bundle::sources::{Name, Origin, Span};
use crate::bundle::syntax::Node;

pub struct Pending {
    pub cx: Context,
    /// Holds the place, in textual scope, of the macros that this may define.
    pub link: usize,
    pub task: Task,
}

pub enum Task {
    Call(Call),
    /// An item that may carry an attribute macro.
    Annotated(Node),
    Derive(Derive),
}

/// How hard to press when nothing more resolves. Each step may define what the later ones need.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pressure {
    None,
    /// Take a macro that exists only under some `cfg`s, and items whose attributes are not ours.
    Conditional,
    Includes,
    /// What is left belongs to the judge.
    All,
}

impl Pressure {
    pub const RISING: [Self; 4] = [Self::None, Self::Conditional, Self::Includes, Self::All];
}

/// What came of trying a task.
pub enum Attempt {
    Done,
    Waiting(Task),
    /// Procedural macros are run in batches.
    Run(Job),
}

pub struct Call {
    pub item: ItemId,
    pub path: Path,
    /// What stands between the brackets.
    pub input: Span,
    pub origin: Origin,
}

impl Call {
    pub fn name(&self) -> Name {
        self.path.segments.last().copied().unwrap_or_default()
    }
}

/// One name in a `#[derive(…)]`.
pub struct Derive {
    pub subject: ItemId,
    pub path: Path,
    pub name: Span,
    pub conditions: Vec<String>,
}

/// A call of a procedural macro.
pub struct Job {
    pub provider: ItemId,
    /// The invocation that the output belongs to.
    pub item: ItemId,
    pub arguments: String,
    pub input: String,
    /// The tokens that the input was printed from.
    pub span: Span,
    pub origin: Origin,
}
