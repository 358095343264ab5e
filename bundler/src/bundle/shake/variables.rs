//! Local variables that are named like a function or module, and so do not keep it.

use crate::bundle::program::{Anchor, ItemId, ItemKind, Path, Program};
use crate::bundle::resolve::Found;
use crate::bundle::syntax::Binding;

/// Whether `path` is a variable that is only named like the modules or functions that were found.
pub fn is_namesake(program: &Program, path: &Path, found: &Found, user: ItemId) -> bool {
    let is_lone =
        path.anchor == Anchor::Lexical && path.segments.len() == 1 && path.start == path.head;
    let is_hidden = |&item: &ItemId| match program[item].kind {
        ItemKind::Module(_) => true,
        ItemKind::Function { .. } => is_variable(program, path, user),
        _ => false,
    };
    is_lone
        && !found.items.is_empty()
        && found.external.is_none()
        && found.items.iter().all(is_hidden)
}

/// Whether `path`, a lone name in the code of `user`, is certainly bound by a pattern of its function.
fn is_variable(program: &Program, path: &Path, user: ItemId) -> bool {
    // A block's items hide the variables of outer blocks.
    if program.lexical(path.scope).count() > 1 {
        return false;
    }
    let mark = program.sources.tokens(path.source)[path.head].mark;
    // For a macro's output, the place of the call counts.
    let (mut source, mut at) = (path.source, path.head);
    for item in program.ancestors(user).map(|it| &program[it]) {
        match &item.kind {
            ItemKind::Invocation(_) => (source, at) = (item.source, item.span.start),
            ItemKind::DefaultBody => {}
            ItemKind::Function { bindings, .. } if item.source == source => {
                let tokens = program.sources.tokens(source);
                let binds = |it: &Binding| {
                    (tokens[it.at].name(), tokens[it.at].mark) == (path.segments[0], mark)
                        && (it.at == at || it.scope.contains(&at))
                };
                return bindings.iter().any(binds);
            }
            _ => return false,
        }
    }
    false
}
