//! Keeps alive the temporaries that edition 2024 would drop at the end of a block's tail.
//!
//! No rewrite does that for every type. So rustc's lint names those that have a destructor, each
//! goes into a variable that is declared before all others, and rustc checks the result.

use super::super::code::Code;
use super::super::draft::{Draft, Severity, TextEdit, Wrapping, around, nested};
use super::super::finder;
use super::super::sites::{Sites, Tail};
use crate::bundle::sources::{Span, Tokens};
use crate::bundle::syntax::standard::takes_code;
use crate::toolchain::lints::{DROP_ORDER, Dropped, Finding};
use anyhow::Result;
use std::cell::OnceCell;
use std::cmp::Reverse;

pub const LINT: &str = DROP_ORDER;
pub const REFUSAL: &str = "edition 2024 drops a temporary of this block's last expression sooner than \
    older editions do; bind it with `let`, or bundle for the edition of this code";

pub fn is_probe(value: &Dropped) -> bool {
    value.place.bytes.is_empty()
}

/// Whether nothing at all happens between the two times of dropping. `codes` are by file.
pub fn is_harmless(finding: &Finding, codes: &[Option<Code>]) -> bool {
    let (temporaries, others) = parted(finding, codes);
    temporaries.is_empty()
        || others
            .iter()
            .all(|it| is_probe(it) && ends_scope(it, finding, codes))
}

/// The temporaries, and the values that are really dropped between their two times of dropping.
fn parted<'a>(
    finding: &'a Finding,
    codes: &[Option<Code>],
) -> (Vec<&'a Dropped>, Vec<&'a Dropped>) {
    let (temporaries, mut others): (Vec<_>, Vec<_>) =
        finding.dropped.iter().partition(|it| it.is_temporary);
    if let Some(first) = temporaries.first()
        && let Some(code) = &codes[first.place.file]
    {
        others.retain(|it| {
            it.place.file != first.place.file || !is_out_of_reach(it, first, finding, code)
        });
    }
    (temporaries, others)
}

/// In a loop, the lint also lists what a later round drops. Only a `let` above the temporary counts,
/// in a block that ends no later than the temporary does.
fn is_out_of_reach(value: &Dropped, temporary: &Dropped, finding: &Finding, code: &Code) -> bool {
    let (at, made) = (
        code.span_of(&value.place.bytes),
        code.span_of(&temporary.place.bytes).start,
    );
    let rule_of = |at: usize| code.ancestors(at).find(|&it| code.is_rule_body(it));
    let Some(block) = code.ancestors(at.start).find(|&it| code.text(it) == "{") else {
        return false;
    };
    // A macro may put the two anywhere.
    let mut inputs = code
        .ancestors(at.start)
        .filter(|&it| code.called_macro(it).is_some());
    if at.clone().any(|it| code.opens_macro_input(it))
        || rule_of(at.start) != rule_of(made)
        || inputs.any(|it| it >= block)
    {
        return false;
    }
    let mut earlier = code
        .trees(block + 1..at.start)
        .collect::<Vec<_>>()
        .into_iter()
        .rev();
    let keyword = earlier.find(|&it| matches!(code.text(it), "let" | ";"));
    let is_variable = keyword
        .is_some_and(|it| code.text(it) == "let" && !matches!(code.before(it, 1), "if" | "while"));
    let end = finding
        .scope_end
        .as_ref()
        .filter(|it| it.file == value.place.file);
    let outlives =
        end.is_some_and(|it| code.inside(block).contains(&code.span_of(&it.bytes).start));
    outlives
        || !(at.start..code.closing(block)).contains(&made)
        || !(is_variable || is_probe(value))
}

/// Whether the temporaries are dropped right after the block that holds `probe`. If that block ends a
/// macro's rule, it stands where the macro is called. If it is given to a macro, it stands in the rule.
fn ends_scope(probe: &Dropped, finding: &Finding, codes: &[Option<Code>]) -> bool {
    let file = probe.place.file;
    let Some(code) = &codes[file] else {
        return false;
    };
    let ends_with_call = |block: usize| {
        let rule = code.ancestors(block).find(|&it| code.is_rule_body(it))?;
        let call = probe.call.as_ref()?;
        let caller = codes[call.file].as_ref()?;
        let ends_rule = only_closes(code, code.tree_end(block)..code.closing(rule));
        Some(ends_rule && is_scope_end(finding, call.file, caller, caller.span_of(&call.bytes).end))
    };
    let block = code.parent(code.span_of(&probe.place.bytes).end);
    block.is_some_and(|it| {
        is_scope_end(finding, file, code, code.tree_end(it))
            || ends_with_call(it) == Some(true)
            || is_whole_argument(code, it) && ends_after_fragment(finding, codes)
    })
}

/// Whether no operator can join the block to its neighbours in a macro's input.
fn is_whole_argument(code: &Code, block: usize) -> bool {
    let Some(input) = code.parent(block).filter(|&it| code.opens_macro_input(it)) else {
        return false;
    };
    let (next, parts) = (code.tree_end(block), [",", ";"]);
    let is_first = |at: usize| at == input + 1 || parts.contains(&code.before(at, 1));
    let follows_parameter =
        (code.before(block, 3), code.before(block, 1)) == ("|", "|") && is_first(block - 3);
    (is_first(block) || follows_parameter)
        && (next == code.closing(input) || parts.contains(&code.text(next)))
}

/// Whether the temporaries end with a block of a macro's rule, whose whole tail is one `$fragment`.
fn ends_after_fragment(finding: &Finding, codes: &[Option<Code>]) -> bool {
    finding.scope_end.as_ref().is_some_and(|end| {
        codes[end.file].as_ref().is_some_and(|code| {
            let at = code.span_of(&end.bytes).start;
            (code.before(at, 2), code.text(at)) == ("$", "}")
                && matches!(code.before(at, 3), "{" | ";")
        })
    })
}

fn only_closes(code: &Code, mut span: Span) -> bool {
    span.all(|at| code.text(at) == "}")
}

/// Whether only closing braces stand between the token at `next` and the end of the temporaries.
fn is_scope_end(finding: &Finding, file: usize, code: &Code, next: usize) -> bool {
    let end = finding.scope_end.as_ref().filter(|it| it.file == file);
    end.map(|it| code.span_of(&it.bytes).start)
        .is_some_and(|end| end + 1 >= next && only_closes(code, next..end))
}

/// Temporaries of one tail, and the block whose first variables they become.
struct Hoist<'a> {
    file: usize,
    tail: &'a Tail,
    scope: usize,
    temporaries: Vec<Span>,
}

/// Mends `findings` where `errors_in` finds nothing wrong with the result, and refuses the rest.
pub fn keep(
    drafts: &mut Vec<Draft>,
    findings: &[Finding],
    errors_in: impl Fn(&[Draft]) -> Result<Vec<Finding>>,
) -> Result<()> {
    if findings.is_empty() {
        return Ok(());
    }
    let codes: Vec<Option<Code>> = drafts.iter().map(Draft::code).collect();
    let sites: Vec<OnceCell<Sites>> = codes.iter().map(|_| OnceCell::new()).collect();
    // The lint overlooks an `Rc` in a variable, which a temporary's destructor may count.
    let may_show = |it: &&Finding| it.runs_custom_destructor || !is_harmless(it, &codes);
    let harmful = findings.iter().filter(may_show);
    let mut plans: Vec<_> = harmful.map(|it| (it, hoist(it, &codes, &sites))).collect();
    loop {
        let mut trial = drafts.clone();
        for (finding, _) in plans
            .iter()
            .filter(|it| it.1.is_none() && !is_harmless(it.0, &codes))
        {
            if let Some(place) = finding.places.first() {
                trial[place.file].refuse(place.bytes.start, Severity::Doubt, REFUSAL.into());
            }
        }
        let hoists = || plans.iter().flat_map(|it| &it.1);
        for (file, (draft, code)) in trial.iter_mut().zip(&codes).enumerate() {
            let own = hoists().filter(|it| it.file == file);
            draft.apply(
                code.as_ref()
                    .map(|code| edits(code, own))
                    .unwrap_or_default(),
            );
        }
        let errors = hoists().next().map(|_| errors_in(&trial)).transpose()?;
        let Some(errors) = errors.filter(|it| !it.is_empty()) else {
            *drafts = trial;
            return Ok(());
        };
        let line = |draft: &Draft, offset: usize| draft.text[..offset].matches('\n').count();
        let is_blamed = |Hoist { file, tail, .. }: &Hoist| {
            let bytes = codes[*file]
                .as_ref()
                .map_or(0..0, |it| it.bytes(&tail.span));
            let lines = line(&drafts[*file], bytes.start)..=line(&drafts[*file], bytes.end);
            let mut places = errors.iter().flat_map(|it| &it.places);
            places
                .any(|it| it.file == *file && lines.contains(&line(&trial[*file], it.bytes.start)))
        };
        let is_any_blamed = hoists().any(is_blamed);
        for (_, hoist) in &mut plans {
            hoist.take_if(|it| !is_any_blamed || is_blamed(it));
        }
    }
}

fn hoist<'a>(
    finding: &Finding,
    codes: &[Option<Code>],
    sites: &'a [OnceCell<Sites>],
) -> Option<Hoist<'a>> {
    let (temporaries, others) = parted(finding, codes);
    let file = temporaries.first()?.place.file;
    let code = codes[file].as_ref()?;
    let span = |it: &Dropped| (it.place.file == file).then(|| code.span_of(&it.place.bytes));
    let temporaries: Vec<Span> = temporaries.into_iter().map(span).collect::<Option<_>>()?;
    let holds = |outer: &Span, inner: &Span| outer.start <= inner.start && inner.end <= outer.end;
    let holds_all = |tail: &&Tail| {
        (temporaries.iter())
            .all(|it| !it.is_empty() && code.is_balanced(it) && holds(&tail.span, it))
    };
    let tail = (sites[file].get_or_init(|| finder::sites(code)).tails()).rfind(holds_all)?;
    // A macro may make what it is given several times, and in scopes of its own.
    let is_given = |it: &Span| {
        let inside = code.ancestors(it.start).take_while(|&at| at > tail.block);
        (inside.filter_map(|open| code.called_macro(open))).any(|name| !takes_code(name))
    };
    let scope = tail.scope.filter(|_| !temporaries.iter().any(is_given))?;
    let block = scope..code.tree_end(scope);
    // In a macro's rule, the call decides where they end.
    let is_within = |it: &&Dropped| span(it).is_some_and(|it| holds(&block, &it));
    let ends_with_call = others.iter().all(is_within)
        && (others.iter()).any(|it| is_probe(it) && ends_scope(it, finding, codes));
    (ends_with_call || is_scope_end(finding, file, code, block.end)).then_some(Hoist {
        file,
        tail,
        scope,
        temporaries,
    })
}

fn edits<'a>(code: &Code, hoists: impl Iterator<Item = &'a Hoist<'a>>) -> Vec<TextEdit> {
    let each = hoists.flat_map(|hoist| hoist.temporaries.iter().map(move |it| (it, hoist)));
    let mut temporaries: Vec<(&Span, &Hoist)> = each.collect();
    // In the order in which they are made, as they are dropped in the reverse.
    temporaries.sort_by_key(|(span, _)| (span.end, Reverse(span.start)));
    temporaries.dedup_by_key(|it| it.0);
    let mut named: Vec<_> = (temporaries.into_iter().zip(1..))
        .map(|((span, hoist), number)| (span, hoist, format!("__kept{number}")))
        .collect();
    let declare = |(_, hoist, name): &(_, &Hoist, String)| {
        TextEdit::insert(code.block_start(hoist.scope), format!(" let mut {name};"))
    };
    let declarations: Vec<TextEdit> = named.iter().map(declare).collect();
    named.sort_by_key(|(span, ..)| (span.start, Reverse(span.end)));
    let mut previous = None;
    let assignments = named.iter().map(|(span, hoist, name)| {
        let is_outermost = previous.replace(span.start) != Some(span.start);
        assign(code, span, hoist.tail, name, is_outermost)
    });
    [declarations, nested(assignments)].concat()
}

/// The first value that a tail makes gets a statement of its own, and can then be moved from too.
fn assign(code: &Code, value: &Span, tail: &Tail, name: &str, is_outermost: bool) -> Wrapping {
    let (bytes, before) = (code.bytes(value), tail.span.start..value.start);
    let is_matched = matches!(code.text(before.start), "match" | "if")
        && matches!(code.before(value.start, 1), "match" | "=")
        && code.parent(value.start) == Some(tail.block);
    if !is_outermost || !(before.is_empty() || is_matched) {
        let (before, after) = (format!("(*{{ {name} = "), format!("; &mut {name} }})"));
        return around(code, value, &before, &after);
    }
    let opening = TextEdit::replace(code.start(before.start)..bytes.start, format!("{name} = "));
    let rest = format!("{} {name}", code.on_one_line(before));
    (
        vec![opening],
        TextEdit::insert(bytes.end, format!("; {}", rest.trim_start())),
    )
}
