//! Finds the code whose edition may matter although rustc's check of its crate did not see it: the output
//! of other crates' macros, and code that only the judge compiles.

use super::allowed::is_allowed;
use super::cfgs::JudgeCfgs;
use super::expanded::{Calls, Expanded, ExpandedToken, Speller};
use crate::bundle::editions::{self, Author, Difference, Migration, RULE, Refusal, Review};
use crate::bundle::emit::Output;
use crate::bundle::program::{Hazard, ItemId, ItemKind, Program};
use crate::bundle::shake::Liveness;
use crate::bundle::sources::Origin;
use crate::toolchain::crate_graph::{
    CrateId,
    Edition::{E2021, E2024},
};
use crate::toolchain::{Memo, lints};
use anyhow::Result;
use rustc_hash::FxHashMap;

/// `offsets` has each token that is in the `output`.
pub fn find(
    program: &Program,
    live: &Liveness,
    output: &Output,
    offsets: &FxHashMap<Origin, usize>,
    cfgs: &JudgeCfgs,
) -> Result<Vec<Hazard>> {
    let graph = &*program.graph;
    let mut read = (0..program.crates.len()).filter(|&it| program.crates[it].root.is_some());
    if !read.any(|it| Migration::of(graph, CrateId(it)).is_needed()) {
        return Ok(Vec::new());
    }
    let mut search = Search {
        program,
        output,
        offsets,
        calls: &Calls::of(program),
        memo: graph.memo("doubts", graph.root),
    };

    let mut hazards = search.only_on_judge(live, cfgs)?;
    hazards.extend(search.in_macro_output(live)?);

    Ok(hazards)
}

/// The tokens of the user's crates that are in the bundle.
fn own_words<'a>(program: &'a Program, output: &'a Output) -> impl Iterator<Item = &'a str> {
    let own = (output.origins()).filter(|&it| program.graph[program.author(it)].is_local);
    own.map(|it| program.sources.spelled(it))
}

/// Whether the user's code can tell how many owners an `Rc` has, outside destructors.
pub fn counts_owners(program: &Program, output: &Output) -> bool {
    editions::counters(own_words(program, output)).any(|is_in_drop| !is_in_drop)
}

struct Search<'a> {
    program: &'a Program,
    output: &'a Output,
    offsets: &'a FxHashMap<Origin, usize>,
    calls: &'a Calls,
    memo: Memo<Vec<(usize, Difference)>>,
}

impl Search<'_> {
    fn migration(&self, token: Origin) -> Migration {
        Migration::of(&self.program.graph, self.program.author(token))
    }

    fn matters(&self, difference: Difference, token: Origin) -> bool {
        difference.matters(self.migration(token))
    }

    /// Whether the token is in the bundle, and the user has not accepted its call.
    fn counts(&self, token: &ExpandedToken) -> bool {
        self.offsets.contains_key(&token.origin)
            && !(token.call).is_some_and(|it| is_allowed(&self.program.sources, it))
    }

    fn expand(&self, owner: ItemId, spell: impl FnOnce(&mut Speller)) -> Expanded {
        let (program, calls, krate) = (self.program, self.calls, self.program[owner].krate);
        let mut speller = Speller {
            program,
            calls,
            krate,
            expanded: Expanded::default(),
        };
        speller.expanded.text = format!("{}{{", RULE.0);
        spell(&mut speller);
        speller.expanded.text += &format!("}}{}", RULE.1);
        speller.expanded
    }

    /// A doubt without a token is about the temporaries that the whole of the code leaves behind.
    fn doubts(
        &mut self,
        Expanded { text, tokens }: &Expanded,
    ) -> Result<Vec<(Option<ExpandedToken>, Difference)>> {
        let doubts = (self.memo).recall(text, || anyhow::Ok(editions::doubts(text)))?;
        let token = |offset| tokens[..tokens.partition_point(|it| it.offset <= offset)].last();
        Ok((doubts.iter())
            .map(|&(at, it)| (token(at).copied(), it))
            .collect())
    }

    /// rustc cannot be asked about such code, so each doubt in the user's crates is refused.
    fn only_on_judge(&mut self, live: &Liveness, cfgs: &JudgeCfgs) -> Result<Vec<Hazard>> {
        let program = self.program;
        let is_own = |&it: &ItemId| live.contains(it) && program.graph[program[it].krate].is_local;
        let has_code = |&it: &ItemId| {
            matches!(
                program[it].kind,
                ItemKind::Function { .. } | ItemKind::Value
            )
        };
        let items = program.item_ids().filter(is_own).filter(has_code);
        let items = items.map(|it| (it, program[it].source, &program[it].span, &[][..]));
        let parts = program.gated.iter().filter(|it| is_own(&it.owner));
        let parts = parts.map(|it| (it.owner, it.source, &it.span, &it.conditions[..]));
        let mut hazards = Vec::new();
        for (owner, source, span, conditions) in items.chain(parts) {
            let conditions = [&program.conditions(owner), conditions].concat();
            if !cfgs.hold_only_on_judge(&conditions, program.is_solution(program[owner].krate)) {
                continue;
            }
            let expanded = self.expand(owner, |it| it.code(source, span.clone(), None));
            for (token, difference) in self.doubts(&expanded)? {
                let Some(token) =
                    token.filter(|it| self.matters(difference, it.origin) && self.counts(it))
                else {
                    continue;
                };
                let has_box = || {
                    own_words(program, self.output)
                        .any(|it| matches!(it, "Box" | "into_boxed_slice"))
                };
                let needs_box = self.migration(token.origin).from >= E2021;
                if difference != Difference::Iteration || !needs_box || has_box() {
                    let cause = "only the judge's `cfg`s turn it on";
                    let refusal = editions::refusal(0, difference, cause);
                    hazards.extend(refusal.map(|it| self.hazard(token.origin, token.call, it)));
                }
            }
        }
        Ok(hazards)
    }

    fn in_macro_output(&mut self, live: &Liveness) -> Result<Vec<Hazard>> {
        let program = self.program;
        let (mut suspects, mut doubts, mut hazards) =
            (FxHashMap::default(), Vec::new(), Vec::new());
        let mut is_solution_involved = false;
        for call in self
            .calls
            .outermost(program)
            .filter(|&it| live.contains(it))
        {
            let (caller, expanded) = (
                program[call].krate,
                self.expand(call, |it| it.call(call, None)),
            );
            let is_foreign = |it: &ExpandedToken| program.author(it.origin) != caller;
            let takes_temporaries = Migration::of(&program.graph, caller).lifts_into(E2024)
                && program[call].invocation().is_some_and(|it| !it.is_item);
            let foreign = || expanded.tokens.iter().filter(|it| is_foreign(it));
            if !foreign().any(|it| takes_temporaries || self.migration(it.origin).is_needed()) {
                continue;
            }
            let count = doubts.len();
            for (token, difference) in self.doubts(&expanded)? {
                let token = match token {
                    Some(it) => Some(it).filter(|it| {
                        is_foreign(it) && self.matters(difference, it.origin) && self.counts(it)
                    }),
                    None => foreign()
                        .find(|it| takes_temporaries && self.counts(it))
                        .copied(),
                };
                let Some(token) = token else { continue };
                doubts.push((self.offsets[&token.origin], difference));
                if difference == Difference::Capture && counts_owners(program, self.output) {
                    let refusal = editions::refusal(0, difference, "a field may hold an `Rc`");
                    hazards.extend(refusal.map(|it| self.hazard(token.origin, token.call, it)));
                }
            }
            if doubts.len() > count {
                is_solution_involved |= program.is_solution(caller);
                suspects.extend(
                    foreign()
                        .filter(|it| self.counts(it))
                        .map(|it| (it.origin, it.call)),
                );
            }
        }
        if doubts.is_empty() {
            return Ok(hazards);
        }
        // An answer about the dependencies alone outlasts edits of the solution.
        let dependencies = self.output.wrapper().filter(|_| !is_solution_involved);
        for part in dependencies
            .into_iter()
            .chain(Some(0..self.output.text.len()))
        {
            let author = |token| Author {
                edition: self.migration(token).from,
                is_suspect: suspects.contains_key(&token),
            };
            let tokens = self.output.tokens().filter(|it| part.contains(&it.0));
            let doubts = doubts.iter().filter(|it| part.contains(&it.0));
            let review = Review {
                text: &self.output.text[part.clone()],
                edition: program.graph.edition(),
                counts_owners: counts_owners(program, self.output),
                tokens: tokens
                    .map(|(at, it)| (at - part.start, author(it)))
                    .collect(),
                doubts: doubts.map(|&(at, it)| (at - part.start, it)).collect(),
            };
            let answer = lints::about_bundle(
                &program.graph,
                review.text,
                &program.preinstalled,
                &review,
                |it| review.refusals(it),
            )?;
            if let Some(refusals) = answer {
                hazards.extend(refusals.into_iter().filter_map(|it| {
                    let origin = self.output.origin_at(part.start + it.offset)?;
                    Some(self.hazard(origin, suspects.get(&origin).copied().flatten(), it))
                }));
                break;
            }
        }
        Ok(hazards)
    }

    fn hazard(&self, token: Origin, call: Option<Origin>, refusal: Refusal) -> Hazard {
        let (mut hazard, sources) = (Hazard::of_edition(token, refusal), &self.program.sources);
        if let Some(call) = call.filter(|_| sources.written(token) == token) {
            hazard.message += &format!(" (called at {})", sources.locate(call));
        }
        hazard
    }
}
