//! Checks the macros that one crate calls from another, which rustc's lints see in neither.
//!
//! In the bundle they are all one crate's, so rustc is asked about that. Most rules mean the same for
//! any caller: once rustc has seen such a rule at work, it is never asked about it again.

use super::code::Code;
use super::draft::Draft;
use super::finder;
use super::inquiry::{Inquiry, first_error};
use super::lifting::{ARRAY_INTO_ITER, BOXED_INTO_ITER, order};
use super::probes;
use super::sites::Tail;
use super::step::Step;
use crate::bundle::emit::Output;
use crate::bundle::program::{Hazard, ItemId, ItemKind, Program};
use crate::bundle::sources::{Origin, Token};
use crate::bundle::syntax::print;
use crate::toolchain::crate_graph::Edition::{self, E2018, E2021, E2024};
use crate::toolchain::lints::{self, Finding, Place};
use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

/// A rule of a `macro_rules!`, as some other crate calls it.
#[derive(Hash)]
struct Rule {
    text: String,
    step: Step,
    /// The names of the callers; `None` for the solution, whose calls change with every edit.
    callers: BTreeSet<Option<String>>,
}

impl Rule {
    fn code(&self) -> Option<Code> {
        Code::new(&format!("macro_rules! m {{ {} }}", self.text))
    }

    fn iterates(&self) -> bool {
        let has_call = |code: Code| code.calls_method("into_iter");
        self.step.from != self.step.to && self.code().is_some_and(has_call)
    }

    /// Whether the caller's types may decide what it means.
    fn is_doubtful(&self) -> bool {
        let is_open = |tail: &Tail| tail.temporaries.are_given || tail.lent.is_some();
        let has_open_tail = |code: Code| finder::sites(&code).tails().any(is_open);
        self.iterates() || self.step.lifts_into(E2024) && self.code().is_some_and(has_open_tail)
    }
}

pub fn review(program: &Program, output: &Output, edition: Edition) -> Vec<Hazard> {
    let (rules, owners) = called_rules(program, output, edition);
    if rules.iter().all(lints::has_passed) {
        return Vec::new();
    }
    let review = Review {
        program,
        output,
        edition,
        rules,
        owners,
    };
    let preinstalled = Vec::from_iter(program.preinstalled.iter().copied());
    let question = (edition, &review.rules);
    let warnings = lints::about_bundle(
        &program.graph,
        &output.text,
        &preinstalled,
        question,
        |checker| review.warnings(Inquiry::of(checker)),
    );
    let warnings = warnings.unwrap_or_else(|error| review.unchecked(&error.to_string()));
    let hazard = |(offset, message)| {
        Some(Hazard {
            origin: review.origin_at(offset)?,
            message,
            is_fatal: false,
        })
    };
    warnings.into_iter().filter_map(hazard).collect()
}

/// The rules that are in the bundle and that editions bear on, and the rule of each of their tokens.
fn called_rules(
    program: &Program,
    output: &Output,
    to: Edition,
) -> (Vec<Rule>, FxHashMap<Origin, usize>) {
    let edition_of = |item: ItemId| program.graph[program[item].krate].edition;
    let mut callers: BTreeMap<ItemId, BTreeSet<Option<String>>> = BTreeMap::new();
    for call in program.item_ids() {
        let krate = program[call].krate;
        for &rule in program[call].invocation().iter().flat_map(|it| &it.needs) {
            // A macro of the bundle's edition may still leave a temporary in an older caller's block.
            let is_of_interest = edition_of(rule) != to || to == E2024 && edition_of(call) < to;
            if matches!(program[rule].kind, ItemKind::Rule)
                && program[rule].krate != krate
                && is_of_interest
            {
                let name = (!program.is_solution(krate)).then(|| program.graph[krate].name.clone());
                callers.entry(rule).or_default().insert(name);
            }
        }
    }
    let printed: FxHashSet<Origin> = output
        .origins()
        .take_while(|_| !callers.is_empty())
        .collect();
    let (mut rules, mut owners) = (Vec::new(), FxHashMap::default());
    for (rule, callers) in callers {
        let tokens: &[Token] = &program.tokens_of(rule)[program[rule].span.clone()];
        if tokens.iter().any(|it| printed.contains(&it.origin)) {
            owners.extend(tokens.iter().map(|it| (it.origin, rules.len())));
            let (text, from) = (print(tokens), edition_of(rule));
            let step = Step { from, to };
            rules.push(Rule {
                text,
                step,
                callers,
            });
        }
    }
    (rules, owners)
}

/// An offset in the bundle, and what to say of it.
type Warning = (usize, String);

struct Review<'a> {
    program: &'a Program,
    output: &'a Output,
    edition: Edition,
    rules: Vec<Rule>,
    owners: FxHashMap<Origin, usize>,
}

impl Review<'_> {
    fn origin_at(&self, offset: usize) -> Option<Origin> {
        let marks = &self.output.marks;
        marks[..marks.partition_point(|it| it.0 as usize <= offset)]
            .last()?
            .1
    }

    fn rule_at(&self, offset: usize) -> Option<usize> {
        self.owners.get(&self.origin_at(offset)?).copied()
    }

    /// The first of `places` that is in a rule for which `is_chosen` holds, and that rule.
    fn blame<'p>(
        &self,
        places: impl IntoIterator<Item = &'p Place>,
        is_chosen: impl Fn(Step) -> bool,
    ) -> Option<(usize, usize)> {
        let offsets = places.into_iter().map(|it| it.bytes.start);
        let mut in_rules = offsets.filter_map(|offset| Some((offset, self.rule_at(offset)?)));
        in_rules.find(|&(_, rule)| is_chosen(self.rules[rule].step))
    }

    fn warnings(&self, inquiry: Inquiry) -> Result<Vec<Warning>> {
        let bundle = [Draft::new(&self.output.text)];
        let codes = [bundle[0].code()];
        let probes = |_, code: &Code| {
            let step_at = |at: usize| Some(self.rules[self.rule_at(code.start(at))?].step);
            probes::for_tails(code, true, |tail| {
                step_at(tail.block).is_some_and(|it| it.lifts_into(E2024))
            })
        };
        let (errors, mut findings) = match self.edition {
            E2021 => (inquiry.ask(&bundle, E2021, &[BOXED_INTO_ITER])?.into_iter())
                .partition(|it| it.is_error),
            _ => (
                inquiry.ask(&bundle, self.edition, &[])?,
                inquiry.try_probe(&bundle, probes, E2021, &[BOXED_INTO_ITER, order::LINT])?,
            ),
        };
        if !errors.is_empty() {
            return self.of_errors(&errors, |edition| inquiry.ask(&bundle, edition, &[]));
        }
        let is_old_iteration = |it: &Rule| it.step.lifts_into(E2021) && it.iterates();
        if self.rules.iter().any(is_old_iteration) {
            findings.extend(inquiry.ask(&bundle, E2018, &[ARRAY_INTO_ITER])?);
        }
        let (mut warnings, mut involved) = (Vec::new(), BTreeSet::new());
        for finding in &findings {
            if let Some((offset, rule, message)) = self.judge(finding) {
                let is_harmless =
                    finding.code == order::LINT && order::is_harmless(finding, &codes);
                let is_settled = is_harmless && !self.rules[rule].callers.contains(&None);
                warnings.extend((!is_harmless).then(|| (offset, message.to_owned())));
                involved.extend((!is_settled).then_some(rule));
            }
        }
        if let Some(error) = first_error(&findings) {
            return Ok([warnings, self.unchecked(&error.message)].concat());
        }
        for (index, rule) in self.rules.iter().enumerate() {
            let depends_on_solution = rule.callers.contains(&None) && rule.is_doubtful();
            if !involved.contains(&index) && !depends_on_solution {
                lints::mark_passed(rule);
            }
        }
        Ok(warnings)
    }

    /// The place and the rule that a lint's finding is about, if it is about one, and the warning.
    fn judge(&self, finding: &Finding) -> Option<(usize, usize, &'static str)> {
        let iteration = "`into_iter` is called here on an array or a boxed slice, which yields values in one \
                         edition and references in the other; write `.iter()` or `IntoIterator::into_iter(…)`";
        let ((offset, rule), message) = match &*finding.code {
            ARRAY_INTO_ITER => (
                self.blame(finding.places.first(), |it| it.lifts_into(E2021))?,
                iteration,
            ),
            BOXED_INTO_ITER => {
                let crosses = |it: Step| it.lifts_into(E2024) || it.lowers();
                (self.blame(finding.places.first(), crosses)?, iteration)
            }
            order::LINT => {
                let end = finding
                    .scope_end
                    .as_ref()
                    .and_then(|it| self.origin_at(it.bytes.start));
                let sources = &self.program.sources;
                let is_old = end.is_some_and(|it| {
                    self.program.graph[sources.file_of(it).krate].edition < E2024
                });
                let dropped = finding.dropped.iter();
                let telling = dropped.filter(|it| order::is_probe(it) || it.is_temporary && is_old);
                (
                    self.blame(telling.map(|it| &it.place), |_| true)?,
                    order::WARNING,
                )
            }
            _ => return None,
        };
        Some((offset, rule, message))
    }

    /// Those that are in a rule, unless the rule's own edition has them too.
    fn of_errors(
        &self,
        errors: &[Finding],
        errors_in: impl Fn(Edition) -> Result<Vec<Finding>>,
    ) -> Result<Vec<Warning>> {
        let (mut warnings, mut own_errors) = (Vec::new(), BTreeMap::new());
        for error in errors {
            let Some((offset, rule)) = self.blame(&error.places, |it| it.from != it.to) else {
                continue;
            };
            let Step { from, to } = self.rules[rule].step;
            // The bundle's paths are no longer those of 2015.
            let own = from.max(E2018);
            if let Entry::Vacant(entry) = own_errors.entry(own) {
                entry.insert(errors_in(own)?);
            }
            let is_same = |it: &Finding| {
                it.message == error.message && it.places.first() == error.places.first()
            };
            if !own_errors[&own].iter().any(is_same) {
                let cause = &error.message;
                let message = format!(
                    "this macro of edition {from} does not compile in {to} as it is called ({cause}); \
                     change it or the call, or bundle for another edition"
                );
                warnings.push((offset, message));
            }
        }
        Ok(warnings)
    }

    /// A warning for each rule that the caller's types may change.
    fn unchecked(&self, cause: &str) -> Vec<Warning> {
        let cause = cause.lines().next().unwrap_or_default();
        let doubted = self
            .rules
            .iter()
            .enumerate()
            .filter(|it| it.1.is_doubtful());
        let warn = |(index, rule): (usize, &Rule)| {
            let mut offsets = self.output.marks.iter().map(|it| it.0 as usize);
            let Step { from, to } = rule.step;
            let message = format!(
                "rustc could not check that this macro means in edition {to} what it does in {from}: {cause}"
            );
            Some((
                offsets.find(|&it| self.rule_at(it) == Some(index))?,
                message,
            ))
        };
        doubted.filter_map(warn).collect()
    }
}
