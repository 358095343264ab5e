//! Finds the `macro_rules` that are in scope by their place in the text.

use crate::bundle::program::{ItemId, Program};
use crate::bundle::sources::Name;

/// The macros of this name in the chain from `link`, and whether one of them is sure to exist
/// wherever `user` does.
pub fn textual_macros(
    program: &Program,
    link: Option<usize>,
    name: Name,
    user: ItemId,
) -> (Vec<ItemId>, bool) {
    let chain = std::iter::successors(link, |&link| program.macro_links[link].older);
    let mut found: Vec<ItemId> = Vec::new();
    for item in chain.filter_map(|link| program.macro_links[link].item) {
        if program[item].name == name {
            found.push(item);
            let (needed, given) = (program.conditions(item), program.conditions(user));
            let has_rival = program.call_chain(program[item].source).any(|call| {
                program[call]
                    .invocation()
                    .is_some_and(|it| it.expansions.len() > 1)
                    && program.ancestors(user).all(|it| it != call)
            });
            if !has_rival && needed.iter().all(|condition| given.contains(condition)) {
                return (found, true);
            }
        }
    }
    (found, false)
}
