//! The items in a token list, remembered between runs so that unchanged code is not parsed again.

use super::Binding;
use super::lower::lower;
use super::parse::{Skeleton, SyntaxError};
use crate::pipeline::sources::{Span, Token};
use crate::toolchain::cache::{self, Key};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::rc::Rc;

/// What a token list is a sequence of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Items,
    ImplMembers,
    TraitMembers,
    ForeignItems,
    Statements,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    /// With the attributes.
    pub span: Span,
    /// The position of the name, or of the keyword if there is no name.
    pub name: usize,
    /// The nodes inside, in order.
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum NodeKind {
    Function {
        has_receiver: bool,
        bindings: Vec<Binding>,
    },
    /// A constant or static.
    Value,
    /// A struct or union.
    Struct {
        is_also_value: bool,
    },
    Enum {
        variants: Vec<usize>,
    },
    /// A `type` item; `target` is empty where none is given.
    Alias {
        parameters: Vec<usize>,
        target: Span,
    },
    Trait {
        parameters: Vec<usize>,
    },
    Impl {
        parameters: Vec<usize>,
        of_trait: Option<Span>,
        self_type: Span,
    },
    Module,
    ForeignBlock,
    Use,
    ExternCrate,
    MacroRules,
    Invocation,
    /// An item that syn accepts without understanding it.
    Unknown,
    /// A field, statement, arm or list element that a `cfg` can remove, with its comma.
    Gated,
}

/// The outlines of one crate's files and expansions.
pub struct Outliner {
    table: Key,
    stored: FxHashMap<Key, Vec<Node>>,
    used: FxHashMap<Key, Rc<[Node]>>,
    has_parsed: bool,
}

impl Outliner {
    const CACHE: &str = "outlines";

    pub fn open(crate_root: &Path) -> Self {
        let table = cache::key(crate_root);
        Self {
            table,
            stored: cache::load(Self::CACHE, table).unwrap_or_default(),
            used: FxHashMap::default(),
            has_parsed: false,
        }
    }

    /// The nodes of `tokens[span]`, with positions in `tokens`.
    pub fn outline(
        &mut self,
        tokens: &[Token],
        span: Span,
        shape: Shape,
    ) -> Result<Rc<[Node]>, SyntaxError> {
        let part = &tokens[span.clone()];
        let skeleton = Skeleton::new(part);
        let invisible: Vec<usize> = (0..part.len())
            .filter(|&at| part[at].is_invisible())
            .collect();
        let key = cache::key(&(&skeleton.text, invisible, span.start, shape));
        self.remember(key, || lower(tokens, span.start, &skeleton, shape))
    }

    /// The items of a whole file, whose `text` is quicker to recognise than its tokens.
    pub fn outline_file(
        &mut self,
        tokens: &[Token],
        text: &str,
    ) -> Result<Rc<[Node]>, SyntaxError> {
        self.remember(cache::key(text), || {
            lower(tokens, 0, &Skeleton::new(tokens), Shape::Items)
        })
    }

    fn remember(
        &mut self,
        key: Key,
        parse: impl FnOnce() -> Result<Vec<Node>, SyntaxError>,
    ) -> Result<Rc<[Node]>, SyntaxError> {
        if let Some(nodes) = self.used.get(&key) {
            return Ok(nodes.clone());
        }
        let nodes = match self.stored.remove(&key) {
            Some(nodes) => nodes,
            None => {
                let nodes = parse()?;
                self.has_parsed = true;
                nodes
            }
        };
        Ok(self.used.entry(key).or_insert(nodes.into()).clone())
    }

    /// Stores the outlines that this run used, and so forgets those of older edits.
    pub fn save(&self) {
        if self.has_parsed {
            let table: FxHashMap<Key, &[Node]> = self
                .used
                .iter()
                .map(|(&key, nodes)| (key, &**nodes))
                .collect();
            cache::store(Self::CACHE, self.table, &table);
        }
    }
}
