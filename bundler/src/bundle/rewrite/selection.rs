//! What goes into the bundle, before any edit is planned.

use crate::bundle::program::{ItemId, RulePart};
use crate::bundle::shake::Liveness;
use rustc_hash::FxHashSet;

pub struct Selection {
    pub live: Liveness,
    /// The invocations that stay as typed. The other live ones are replaced by their live output.
    pub typed_calls: FxHashSet<ItemId>,
    /// What to cut from the rules of their macros.
    pub trimmed: FxHashSet<RulePart>,
    /// The stubs that are left out, since their trait has a default body.
    pub shared_stubs: FxHashSet<ItemId>,
    /// The methods of traits that must have a default body for that, if only a stub.
    pub defaulted: FxHashSet<ItemId>,
}
