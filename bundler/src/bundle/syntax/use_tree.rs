//! Flattens a `use` declaration into its leaves.

use crate::bundle::sources::{Kind, Span, Token, Tokens};

/// Positions of tokens.
#[derive(Clone, Debug, Default)]
pub struct Leaf {
    /// A leading `::`.
    pub global: Option<usize>,
    /// Without a final `self`.
    pub segments: Vec<usize>,
    /// Ends in `::{self}`, and so imports only a module or type.
    pub is_self: bool,
    pub is_glob: bool,
    pub alias: Option<usize>,
}

pub fn leaves(tokens: &[Token], tree: Span) -> Vec<Leaf> {
    let mut leaves: Vec<Leaf> = Vec::new();
    flatten(tokens, tree, Leaf::default(), &mut leaves);
    leaves
}

fn flatten(tokens: &[Token], tree: Span, mut leaf: Leaf, leaves: &mut Vec<Leaf>) {
    for at in tree {
        match tokens.text(at) {
            "{" => {
                for branch in tokens.split_commas(tokens.inside(at)) {
                    flatten(tokens, branch, leaf.clone(), leaves);
                }
                return;
            }
            "::" if leaf.segments.is_empty() => leaf.global = Some(at),
            "*" => leaf.is_glob = true,
            "as" => {
                leaf.alias = Some(at + 1);
                break;
            }
            "self" if !leaf.segments.is_empty() => leaf.is_self = true,
            _ if matches!(tokens[at].kind, Kind::Ident | Kind::DollarCrate(_)) => {
                leaf.segments.push(at)
            }
            _ => {}
        }
    }
    leaves.push(leaf);
}
