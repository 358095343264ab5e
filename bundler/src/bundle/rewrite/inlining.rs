//! Whether a macro call may be replaced by its output, and whether that drops disabled code.

use crate::bundle::expand::macro_rules::hygiene;
use crate::bundle::program::{Change, Invocation, ItemId, ItemKind, Program};
use crate::bundle::shake::Liveness;
use crate::bundle::sources::{Token, Tokens};

/// Whether the live output of `call`, which is `item`, means the same once it is plain text.
pub fn can_inline(program: &Program, live: &Liveness, item: ItemId, call: &Invocation) -> bool {
    let mut output = program.descendants(item).into_iter();
    output.all(|it| !live.contains(it) || prints_faithfully(program, it, call))
}

/// Whether `cfg`s turn off so much that the rest is shorter than the call, as with `cfg_if!`.
pub fn is_mostly_disabled(program: &Program, call: ItemId) -> bool {
    let output = program.descendants(call);
    let mut patches = output.iter().flat_map(|&it| &program[it].patches);
    let is_outermost = |&&it: &&ItemId| {
        let is_direct = program[it]
            .parent
            .is_some_and(|parent| program[parent].invocation().is_some_and(|it| it.is_item));
        is_direct && program[it].invocation().is_none()
    };
    let printed: usize = output
        .iter()
        .filter(is_outermost)
        .map(|&it| program[it].span.len())
        .sum();
    patches.any(|patch| patch.change == Change::Remove) && printed < program[call].span.len()
}

fn prints_faithfully(program: &Program, item: ItemId, call: &Invocation) -> bool {
    if !call.expansions.contains(&program[item].source) {
        return true;
    }
    match &program[item].kind {
        ItemKind::Invocation(inner) => {
            (inner.is_item || !inner.needs_opaque_input) && !spells_fragment(program, item)
        }
        ItemKind::Function { .. } | ItemKind::Value | ItemKind::Opaque => {
            let text = &program.tokens_of(item)[program[item].span.clone()];
            !hygiene::may_clash(&[text])
                || hygiene::clashes(&[text], &program.expansions_in(item)).is_empty()
        }
        _ => true,
    }
}

/// `stringify!` spaces a fragment in its own way, unless that is all of its input.
fn spells_fragment(program: &Program, call: ItemId) -> bool {
    let tokens = program.tokens_of(call);
    let mut observed = program[call]
        .patches
        .iter()
        .filter(|it| it.change == Change::Preserve);
    observed.any(|it| {
        tokens[tokens.peel(it.span.clone())]
            .iter()
            .any(Token::is_invisible)
    })
}
