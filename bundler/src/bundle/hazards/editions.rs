//! Finds the code whose edition may matter although rustc's check of its crate did not see it: the output
//! of other crates' macros, and code that only the judge compiles.

use super::allowed::is_allowed;
use super::emitted::Emitted;
use super::expanded::{Calls, Expanded, ExpandedToken};
use crate::bundle::editions::{self, Difference, Migration, Refusal, Review};
use crate::bundle::program::{Hazard, ItemId, ItemKind};
use crate::bundle::sources::{Origin, Token};
use crate::toolchain::crate_graph::{CrateId, Edition::E2024};
use crate::toolchain::{Memo, lints};
use anyhow::Result;
use rustc_hash::FxHashMap;

pub fn find(bundle: &Emitted) -> Result<Vec<Hazard>> {
    let (program, graph) = (bundle.program, &*bundle.program.graph);
    let mut read = (0..program.crates.len()).filter(|&it| program.crates[it].root.is_some());
    if !read.any(|it| Migration::of(graph, CrateId(it)).is_needed()) {
        return Ok(Vec::new());
    }
    let mut search = Search {
        bundle,
        calls: &Calls::of(program),
        memo: graph.memo("doubts", graph.root),
        counts_owners: bundle.counts_owners(),
        hazards: Vec::new(),
        doubts: Vec::new(),
        suspects: FxHashMap::default(),
        is_solution_suspect: false,
    };
    search.only_on_judge()?;
    for call in search.calls.outermost() {
        search.macro_output(call)?;
    }
    search.review()?;
    Ok(search.hazards)
}

type Doubt = (ExpandedToken, Difference);

struct Search<'a> {
    bundle: &'a Emitted<'a>,
    calls: &'a Calls<'a>,
    memo: Memo<Vec<(usize, Difference)>>,
    counts_owners: bool,
    hazards: Vec<Hazard>,
    /// Those that rustc is to be asked about.
    doubts: Vec<Doubt>,
    /// What other crates wrote in the calls that have those doubts.
    suspects: FxHashMap<Origin, ExpandedToken>,
    is_solution_suspect: bool,
}

impl Search<'_> {
    fn migration(&self, token: Origin) -> Migration {
        let program = self.bundle.program;
        Migration::of(&program.graph, program.author(token))
    }

    /// Whether the token is in the bundle, and the user has not accepted its call.
    fn counts(&self, token: &ExpandedToken) -> bool {
        self.bundle.offsets.contains_key(&token.origin)
            && !(token.call).is_some_and(|it| is_allowed(&self.bundle.program.sources, it))
    }

    /// Those that matter, and whether the whole of the code may leave temporaries behind.
    fn doubts_in(&mut self, Expanded { text, tokens }: &Expanded) -> Result<(Vec<Doubt>, bool)> {
        let all = (self.memo).recall(text, || anyhow::Ok(editions::doubts(text)))?;
        let token = |offset| tokens[..tokens.partition_point(|it| it.offset <= offset)].last();
        let placed = all.iter().filter_map(|&(at, it)| Some((*token(at)?, it)));
        let matters =
            |(token, it): &Doubt| it.matters(self.migration(token.origin)) && self.counts(token);
        let leaves_temporaries = all.iter().any(|it| token(it.0).is_none());
        Ok((placed.filter(matters).collect(), leaves_temporaries))
    }

    fn refuse(&mut self, token: Origin, call: Option<Origin>, refusal: Option<Refusal>) {
        let sources = &self.bundle.program.sources;
        let call = call.filter(|_| sources.written(token) == token);
        self.hazards.extend(refusal.map(|mut refusal| {
            (refusal.message).extend(call.map(|it| format!(" (called at {})", sources.locate(it))));
            Hazard::of_edition(token, refusal)
        }));
    }

    /// rustc cannot be asked about such code, so each doubt in the user's crates is refused.
    fn only_on_judge(&mut self) -> Result<()> {
        let (bundle, program) = (self.bundle, self.bundle.program);
        let has_code = |&it: &ItemId| {
            matches!(
                program[it].kind,
                ItemKind::Function { .. } | ItemKind::Value
            )
        };
        let items = program.item_ids().filter(has_code);
        let items = items.map(|it| (it, program[it].source, &program[it].span, &[][..]));
        let parts =
            (program.gated.iter()).map(|it| (it.owner, it.source, &it.span, &*it.conditions));
        let has_box = || (bundle.own_words()).any(|it| matches!(it, "Box" | "into_boxed_slice"));
        for (owner, source, span, own) in items.chain(parts) {
            let krate = program[owner].krate;
            let is_unseen = || {
                let conditions = [&program.conditions(owner), own].concat();
                let is_solution = program.is_solution(krate);
                // A library's calls into another system or processor must not stop the users of this one.
                let is_native =
                    |it: &[Token]| it[0].text == "std" && matches!(it[2].text, "os" | "arch");
                let code = &program.sources.tokens(source)[span.clone()];
                bundle.cfgs.hold_only_on_judge(&conditions, is_solution)
                    && (is_solution || !code.windows(3).any(is_native))
            };
            if bundle.live.contains(owner) && program.graph[krate].is_local && is_unseen() {
                let expanded = self.calls.expand_code(krate, source, span.clone());
                for (token, difference) in self.doubts_in(&expanded)?.0 {
                    let refusal = difference.refusal(0, Some("only the judge's `cfg`s turn it on"));
                    let refusal =
                        refusal.filter(|_| difference != Difference::BoxIteration || has_box());
                    self.refuse(token.origin, token.call, refusal);
                }
            }
        }
        Ok(())
    }

    fn macro_output(&mut self, call: ItemId) -> Result<()> {
        let (program, caller) = (self.bundle.program, self.bundle.program[call].krate);
        if !self.bundle.live.contains(call) {
            return Ok(());
        }
        let expanded = self.calls.expand_call(call);
        let is_foreign = |it: &ExpandedToken| program.author(it.origin) != caller;
        let mut foreign: Vec<_> = expanded.tokens.iter().copied().filter(is_foreign).collect();
        let keeps_temporaries = Migration::of(&program.graph, caller).lifts_into(E2024)
            && program[call].invocation().is_some_and(|it| !it.is_item);
        let is_migrated = |it: &ExpandedToken| self.migration(it.origin).is_needed();
        // To the lint on closures, an `Rc` has no destructor.
        let may_take_owner = |it: &ExpandedToken| {
            self.counts_owners
                && program.graph[caller].is_local
                && program.sources.spelled(it.origin) == "move"
        };
        let takers = expanded.tokens.iter().filter(|it| may_take_owner(it));
        let takers: Vec<Origin> = takers.map(|it| it.origin).collect();
        if takers.is_empty() && !(foreign.iter()).any(|it| keeps_temporaries || is_migrated(it)) {
            return Ok(());
        }
        let (mut doubts, leaves_temporaries) = self.doubts_in(&expanded)?;
        for &(token, difference) in &doubts {
            if takers.contains(&token.origin) {
                let refusal = difference.refusal(0, Some("a field may hold an `Rc`"));
                self.refuse(token.origin, token.call, refusal);
            }
        }
        doubts.retain(|it| is_foreign(&it.0));
        if leaves_temporaries && keeps_temporaries {
            let first = foreign.iter().find(|it| self.counts(it));
            doubts.extend(first.map(|&it| (it, Difference::Tail)));
        }
        if !doubts.is_empty() {
            foreign.retain(|it| self.counts(it));
            (self.suspects).extend(foreign.into_iter().map(|it| (it.origin, it)));
            self.is_solution_suspect |= program.is_solution(caller);
            self.doubts.extend(doubts);
        }
        Ok(())
    }

    fn review(&mut self) -> Result<()> {
        if self.doubts.is_empty() {
            return Ok(());
        }
        let Emitted {
            program,
            output,
            offsets,
            ..
        } = self.bundle;
        let graph = &*program.graph;
        // An answer about the dependencies alone outlasts edits of the solution.
        let dependencies = output.wrapper().filter(|_| !self.is_solution_suspect);
        for part in dependencies.into_iter().chain(Some(0..output.text.len())) {
            let within = |at: usize| part.contains(&at).then(|| at - part.start);
            let token = |(at, it)| {
                Some((
                    within(at)?,
                    self.migration(it),
                    self.suspects.contains_key(&it),
                ))
            };
            let doubt = |&(token, it): &Doubt| Some((within(offsets[&token.origin])?, it));
            let review = Review {
                text: &output.text[part.clone()],
                counts_owners: self.counts_owners,
                tokens: output.tokens().filter_map(token).collect(),
                doubts: self.doubts.iter().filter_map(doubt).collect(),
            };
            let work = |checker: &_| review.refusals(checker, graph.edition());
            let answer =
                lints::about_bundle(graph, review.text, &program.preinstalled, &review, work)?;
            let Some(refusals) = answer else { continue };
            for refusal in refusals {
                if let Some(token) = output.origin_at(part.start + refusal.offset) {
                    let call = self.suspects.get(&token).and_then(|it| it.call);
                    self.refuse(token, call, Some(refusal));
                }
            }
            break;
        }

        Ok(())
    }
}
