//! Local variables that are named like a function, and so do not keep it.

use crate::pipeline::program::{ItemId, ItemKind, Path, Program};
use crate::pipeline::syntax::Binding;

/// Whether `path`, a lone name in the code of `user`, is certainly bound by a pattern of its function.
pub fn is_variable(program: &Program, path: &Path, user: ItemId) -> bool {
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
