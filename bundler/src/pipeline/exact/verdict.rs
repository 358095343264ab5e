//! The outcome of exact shaking, in a form that a later run can start from.

use super::probes::{Probe, marks};
use super::subject::Subject;
use crate::pipeline::rewrite::Selection;
use crate::pipeline::shake::{Node, Withheld};
use crate::toolchain::instances::{Digest, digest};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Verdict {
    /// The whole text that it is about. For another solution, it is only a guess.
    pub program: Digest,
    pub probes: Vec<Probe>,
    /// If not, it withholds all that has no instance, and so only gives a floor to the size.
    pub is_proven: bool,
    /// The number of each withheld item, and whether only its body is meant.
    withheld: Vec<(u32, bool)>,
}

impl Verdict {
    pub fn new(
        subject: &Subject,
        program: Digest,
        probes: Vec<Probe>,
        withheld: &Withheld,
        is_proven: bool,
    ) -> Self {
        let numbered = withheld.iter().filter_map(|&node| match node {
            Node::Item(item) => Some((subject.number(item)?, false)),
            Node::Body(item) => Some((subject.number(item)?, true)),
            _ => None,
        });
        Self {
            program,
            probes,
            is_proven,
            withheld: numbered.collect(),
        }
    }

    /// Is the same for two solutions that name the same code, whose numbers then agree.
    pub fn heading(subject: &Subject) -> Digest {
        let program = subject.program;
        let of_item = |&item| {
            let tokens = &program.tokens_of(item)[program[item].span.clone()];
            digest(&tokens.iter().map(|token| token.text).collect::<Vec<_>>())
        };
        digest(&subject.items.iter().map(of_item).collect::<Vec<_>>())
    }

    pub fn selection(&self, subject: &Subject) -> Selection {
        let withheld = self.withheld(subject);
        if self.is_proven {
            return subject.result(&withheld);
        }
        let instantiated = marks(&self.probes)
            .into_iter()
            .filter_map(|it| subject.item(it));
        subject.floor(&withheld, &instantiated.collect::<Vec<_>>())
    }

    pub fn withheld(&self, subject: &Subject) -> Withheld {
        let node = |&(number, is_body): &(u32, bool)| {
            let make = if is_body { Node::Body } else { Node::Item };
            subject.item(number).map(make)
        };
        self.withheld.iter().filter_map(node).collect()
    }
}
