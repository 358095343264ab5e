//! The code that differs between worlds.

use super::worlds::{VARIABLE, World};
use crate::bundle::program::{Change, ItemId, Mention, Patch, Program};
use crate::bundle::shake::Liveness;
use crate::bundle::sources::Tokens;
use crate::bundle::syntax::literal;
use crate::bundle::syntax::predicate::{Options, Predicate};

/// An item that an open `cfg` stands over or in.
pub struct Conditional {
    pub item: ItemId,
    exists_if: Predicate,
    /// Those that choose code inside it.
    choices: Vec<Predicate>,
    /// Those of its `cfg_attr`s.
    attributes: Vec<Predicate>,
    /// No edit of the text can make it the judge's: a macro puts a predicate together, or std decides a type.
    pub is_beyond_control: bool,
}

/// The truth of an item's inner predicates, or `None` where the item does not exist.
pub type Form = Option<Vec<bool>>;

impl Conditional {
    pub fn of(program: &Program, id: ItemId) -> Option<Self> {
        let item = &program[id];
        let conditions = program.conditions(id);
        let mut found = Self {
            item: id,
            exists_if: Predicate::all_of(&conditions),
            choices: variable_read(program, id).into_iter().collect(),
            attributes: Vec::new(),
            is_beyond_control: has_type_of_platform(program, id),
        };
        for patch in &item.patches {
            let Change::Open(text) = &patch.change else {
                continue;
            };
            found.is_beyond_control |= !is_spelled_out(program, patch);
            let tokens = program.sources.tokens(patch.source);
            if tokens.before(patch.span.start, 2) == "cfg_attr" {
                found.attributes.push(Predicate::parse(text));
            } else if !item.conditions.contains(text) {
                found.choices.push(Predicate::parse(text));
            }
        }
        let macros = item.invocation().map(|call| &call.definitions);
        let rivals = macros.filter(|it| it.len() > 1).into_iter().flatten();
        let rivals = rivals
            .map(|&it| program.conditions(it))
            .filter(|it| !it.is_empty());
        found
            .choices
            .extend(rivals.map(|it| Predicate::all_of(&it)));
        let is_plain = conditions.is_empty() && found.inner().next().is_none();
        (!is_plain || found.is_beyond_control).then_some(found)
    }

    fn inner(&self) -> impl Iterator<Item = &Predicate> {
        self.choices.iter().chain(&self.attributes)
    }

    pub fn add_options_to(&self, options: &mut Options) {
        (self.inner().chain([&self.exists_if])).for_each(|it| it.add_options_to(options));
    }

    pub fn exists_in(&self, world: &World) -> bool {
        self.exists_if.holds(&world.options)
    }

    /// Only what is left of it in `live` counts.
    pub fn form_in(&self, world: &World, live: &Liveness) -> Form {
        let inner = self.inner().filter(|_| !live.is_stub(self.item));
        (self.exists_in(world)).then(|| inner.map(|it| it.holds(&world.options)).collect())
    }

    /// Whether it exists in one of `worlds`, and each of its choices goes both ways among those.
    pub fn is_covered_by(&self, worlds: &[&World], live: &Liveness) -> bool {
        let worlds = || worlds.iter().filter(|it| self.exists_in(it));
        let goes = |choice: &Predicate, way| worlds().any(|it| choice.holds(&it.options) == way);
        let mut choices = self.choices.iter().filter(|_| !live.is_stub(self.item));
        worlds().next().is_some() && choices.all(|it| goes(it, true) && goes(it, false))
    }
}

/// Whether it names one of C's types that may be another on the judge.
fn has_type_of_platform(program: &Program, id: ItemId) -> bool {
    let graph = &program.graph;
    let is_open = |name: &&str| matches!(*name, "c_long" | "c_ulong" | "c_char");
    let differs =
        |it: &Mention| matches!(it, Mention::Path(path) if path.segments.iter().any(is_open));
    graph.judge.target.as_ref() != Some(&graph.toolchain().host)
        && program[id].mentions.iter().any(differs)
}

/// For a call of `option_env!` that is left to the judge.
fn variable_read(program: &Program, id: ItemId) -> Option<Predicate> {
    let item = &program[id];
    let Some(Mention::Macro(path)) = item.mentions.first() else {
        return None;
    };
    let is_baked = |patch: &Patch| patch.span == item.span;
    if !matches!(path.segments.last(), Some(&("env" | "option_env")))
        || item.patches.iter().any(is_baked)
    {
        return None;
    }
    let mut tokens = program.tokens_of(id)[item.span.clone()].iter();
    let name = tokens.find_map(|token| literal::string(token.text))?;
    Some(Predicate::Option(format!("{VARIABLE}{name}")))
}

/// Whether the predicate stands in a probe's text as `cfg(…)`, `cfg_attr(…` or `cfg!(…)`.
fn is_spelled_out(program: &Program, patch: &Patch) -> bool {
    let (tokens, start) = (program.sources.tokens(patch.source), patch.span.start);
    let is_item = |call: ItemId| program[call].invocation().is_some_and(|it| it.is_item);
    let has_keyword = matches!(
        (tokens.before(start, 3), tokens.before(start, 2)),
        ("[", "cfg" | "cfg_attr") | ("cfg", "!")
    );
    let was_written_so = || {
        let mut pairs = tokens[start - 2..patch.span.end].windows(2);
        pairs.all(|pair| pair[0].origin.0 + 1 == pair[1].origin.0)
    };
    has_keyword && (program.call_chain(patch.source).all(is_item) || was_written_so())
}
