//! rustc instantiates nothing behind a constant condition. But a constant that depends on a `cfg`,
//! the environment, `size_of` or std's own constants may have another value on the judge.

use super::signatures::Signature;
use super::subject::Subject;
use crate::bundle::program::{ItemId, ItemKind, Mention, Path, Program};
use crate::bundle::resolve::{Member, Namespace, resolve};
use crate::bundle::sources::{Name, Token, Tokens};
use rustc_hash::{FxHashMap, FxHashSet};

/// The code in which such a constant may choose a branch.
pub fn guarded_by_outside_constants(subject: &Subject) -> FxHashSet<ItemId> {
    let program = subject.program;
    let readings = readings(subject);
    // Constants, `const fn`s and aliases, under any `cfg` or with an outside value in them.
    let mut outside: FxHashSet<ItemId> = (subject.conditionals.iter())
        .map(|it| subject.holder(it.item))
        .filter(|&it| is_constant(program, it) && !is_alias(program, it))
        .collect();
    loop {
        let carries = |it: &&Reading| match is_alias(program, it.reader) {
            true => it.may_guard(program, &outside),
            false => is_constant(program, it.reader) && it.is_outside(&outside),
        };
        let found = readings
            .iter()
            .filter(|it| !outside.contains(&it.reader))
            .filter(carries);
        let found: Vec<ItemId> = found.map(|it| it.reader).collect();
        if found.is_empty() {
            break;
        }
        outside.extend(found);
    }
    let guarding = readings.iter().filter(|it| it.may_guard(program, &outside));
    guarding.map(|it| subject.visible(it.reader)).collect()
}

/// A place where code may read a constant.
struct Reading<'a> {
    reader: ItemId,
    /// The tokens that it is in, and where it starts.
    place: Option<(&'a [Token], usize)>,
    is_directly_outside: bool,
    /// It may mean what a macro of the judge's declares, whose type and value are unknown.
    is_hidden: bool,
    /// The bundle's constants that it may mean.
    meanings: Vec<ItemId>,
}

impl Reading<'_> {
    fn is_outside(&self, outside: &FxHashSet<ItemId>) -> bool {
        self.is_directly_outside
            || self.is_hidden
            || self.meanings.iter().any(|it| outside.contains(it))
    }

    /// Without optimisation, rustc drops a branch only if the constant itself is what is tested.
    /// That is so for a `bool` anywhere, but for a number only in a few places.
    fn may_guard(&self, program: &Program, outside: &FxHashSet<ItemId>) -> bool {
        let is_flag = |it: &ItemId| outside.contains(it) && may_be_flag(program, *it);
        self.is_hidden
            || self.meanings.iter().any(is_flag)
            || self.is_outside(outside)
                && self
                    .place
                    .is_some_and(|(tokens, at)| is_tested_whole(tokens, at))
    }
}

fn readings<'a>(subject: &Subject<'a>) -> Vec<Reading<'a>> {
    let program = subject.program;
    let live = || {
        program
            .item_ids()
            .filter(|&it| subject.by_names.live.contains(it))
    };
    let mut members: FxHashMap<Name, Vec<ItemId>> = FxHashMap::default();
    for item in live().filter(|&it| program[it].container.is_some() && is_constant(program, it)) {
        members.entry(program[item].name).or_default().push(item);
    }
    let named = |name: Name| members.get(name).into_iter().flatten().copied();
    let open: FxHashSet<ItemId> = subject.conditionals.iter().map(|it| it.item).collect();
    let hidden = hidden_names(subject);
    let mut readings = Vec::new();
    for item in live() {
        let place = |path: &Path| Some((program.sources.tokens(path.source), path.start));
        for mention in &program[item].mentions {
            let (place, is_directly_outside, meanings) = match mention {
                Mention::Path(path) => {
                    let resolution = resolve(program, path, &[Namespace::Type, Namespace::Value]);
                    let mut meanings = resolution.found.items.clone();
                    meanings.retain(|&it| is_constant(program, it));
                    let is_outside = resolution.found.items.is_empty()
                        && may_differ(path, resolution.found.external);
                    meanings.extend(resolution.members.iter().flat_map(|it| named(name_of(it))));
                    (place(path), is_outside && meanings.is_empty(), meanings)
                }
                Mention::Macro(path) => (place(path), open.contains(&item), Vec::new()),
                Mention::Method(name, _) | Mention::Associated(name, _) => {
                    (None, false, named(name).collect())
                }
                _ => continue,
            };
            let is_hidden = match mention {
                Mention::Path(path) => path.segments.iter().any(|it| hidden.contains(it)),
                Mention::Associated(name, _) => hidden.contains(name),
                _ => false,
            };
            readings.push(Reading {
                reader: subject.holder(item),
                place,
                is_directly_outside,
                is_hidden,
                meanings,
            });
        }
    }
    readings
}

/// The words in the calls that make items and that ladder does not expand, such as `cfg_select!`.
fn hidden_names(subject: &Subject) -> FxHashSet<Name> {
    let program = subject.program;
    let is_opaque = |it: &&ItemId| matches!(program[**it].kind, ItemKind::Opaque);
    let words = |&call: &ItemId| {
        let tokens = program.tokens_of(call);
        let places = program[call].span.clone().filter(|&at| tokens.is_word(at));
        places.map(|at| tokens[at].name())
    };
    subject
        .items
        .iter()
        .filter(is_opaque)
        .flat_map(words)
        .collect()
}

fn name_of(member: &Member) -> Name {
    let (Member::Of(_, name)
    | Member::OfSelf(name)
    | Member::OfForeignType(name)
    | Member::OfUnknownType(name)) = member;
    name
}

/// For a path that leads to nothing in the bundle: whether it is a constant, or tells of a type's layout.
fn may_differ(path: &Path, external: Option<Name>) -> bool {
    let is_fixed_type = |name: &Name| {
        let width = name.strip_prefix(['i', 'u', 'f']);
        width.is_some_and(|it| it.parse::<u8>().is_ok())
    };
    let is_constant = external.is_some_and(|it| !it.contains(char::is_lowercase));
    let tells_layout = |name: &Name| {
        ["size_of", "align_of", "needs_drop", "Layout"]
            .iter()
            .any(|it| name.starts_with(it))
    };
    is_constant && !path.segments.iter().any(is_fixed_type)
        || path.segments.iter().chain(&external).any(tells_layout)
}

fn is_alias(program: &Program, item: ItemId) -> bool {
    matches!(program[item].kind, ItemKind::Alias { .. })
}

/// Whether rustc may evaluate `item` while it compiles the code that names it.
fn is_constant(program: &Program, id: ItemId) -> bool {
    let item = &program[id];
    let is_const_item = matches!(item.kind, ItemKind::Value)
        && program.tokens_of(id).before(item.name_at, 1) == "const";
    is_const_item
        || is_alias(program, id)
        || Signature::of(program, id).is_some_and(|it| it.is_const())
}

/// A constant whose type may be `bool`, or a type that holds a constant.
fn may_be_flag(program: &Program, id: ItemId) -> bool {
    let (item, tokens) = (&program[id], program.tokens_of(id));
    let end = (item.name_at..item.span.end)
        .find(|&at| tokens.text(at) == "=")
        .unwrap_or(item.span.end);
    let hides_type = |mention: &Mention| match mention {
        Mention::Path(path) if (item.name_at..end).contains(&path.start) => {
            let resolution = resolve(program, path, &[Namespace::Type]);
            !resolution.members.is_empty()
                || resolution
                    .found
                    .items
                    .iter()
                    .any(|&it| is_alias(program, it))
        }
        _ => false,
    };
    let is_bool = (item.name_at..end).any(|at| tokens.text(at) == "bool");
    is_alias(program, id)
        || matches!(item.kind, ItemKind::Value) && (is_bool || item.mentions.iter().any(hides_type))
}

/// Whether the value at `at` is matched on, is a generic argument, or is in a `const` block.
fn is_tested_whole(tokens: &[Token], at: usize) -> bool {
    let earlier = || (0..at).rev().filter(|&it| !tokens[it].is_invisible());
    let last_word = earlier().map(|it| tokens.text(it)).find(|&it| it != "(");
    let is_matched_later = || {
        let variable = tokens.before(at, 2);
        (at..tokens.len()).any(|it| tokens.text(it) == "match" && tokens.text(it + 1) == variable)
    };
    let starts_arguments = |&it: &usize| !tokens.is_word(it) && tokens.text(it) != ",";
    let is_argument = matches!(tokens.text(at + 1), "," | ">")
        && earlier()
            .find(starts_arguments)
            .is_some_and(|it| tokens.text(it) == "<");
    let is_in_constant_block = || {
        let mut blocks = earlier().filter(|&it| tokens.text(it) == "{" && tokens.tree_end(it) > at);
        blocks.any(|it| {
            let around = (tokens.before(it, 1), tokens.text(tokens.tree_end(it)));
            matches!(around, ("const", _) | ("<" | ",", ">" | ","))
        })
    };
    let is_in_path =
        |it: usize| tokens.is_word(it) || tokens[it].is_invisible() || tokens.text(it) == "::";
    let next = (at..tokens.len())
        .find(|&it| !is_in_path(it))
        .map(|it| tokens.text(it));
    let stands_alone = matches!(next, Some("{" | ";" | ")"));
    stands_alone && (last_word == Some("match") || last_word == Some("=") && is_matched_later())
        || is_argument
        || is_in_constant_block()
}
