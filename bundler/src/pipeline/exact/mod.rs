//! Exact shaking: withholds from the marking what rustc never instantiates.
//!
//! 1. A probe of all that names keep tells which functions have an instance. The others lose their
//!    bodies, and so mention nothing. This is done in each world that the open `cfg`s tell apart.
//! 2. rustc tells which impls and members without an instance the rest still needs. The others go.
//! 3. A last compile proves that the result has the same instances, making the same calls.

mod conditional;
mod evidence;
mod imitation;
mod inquiry;
mod predicate;
mod probes;
mod signatures;
mod subject;
mod unseen;
mod uses;
mod verdict;
mod worlds;

use super::request::{Certainty, Request};
use super::rewrite::Selection;
use super::shake::{Graph, Withheld};
use crate::toolchain::crate_graph::Edition;
use crate::toolchain::instances::{Compiler, Notebook, digest};
use anyhow::Result;
use inquiry::Inquiry;
use predicate::Options;
use probes::{Prober, marks};
use subject::Subject;
use verdict::Verdict;

/// `None` if the program does not compile.
pub fn select(graph: &Graph, request: &Request, edition: Edition) -> Result<Option<Selection>> {
    let subject = Subject::new(graph);
    match subject.items.is_empty() {
        true => Ok(Some(subject.result(&Withheld::default()))),
        false => select_by_verdict(&subject, request, edition),
    }
}

fn select_by_verdict(
    subject: &Subject,
    request: &Request,
    edition: Edition,
) -> Result<Option<Selection>> {
    let crates = subject.program.graph;
    let compiler = Compiler {
        graph: crates,
        edition,
        preinstalled: subject.program.preinstalled.iter().copied().collect(),
    };
    let notebook: Notebook<Verdict> = Notebook::open(&crates[crates.root].root_file);
    let judge = (&request.target, &request.judge_flags, &request.judge_env);
    let variant = (compiler.identity(), judge, &request.without_features);
    let heading = digest(&(Verdict::heading(subject), variant));
    let earlier = notebook.read(heading);
    let is_enough = |it: &&Verdict| match request.certainty {
        Certainty::Floor => true,
        Certainty::Recalled => it.is_proven,
        Certainty::Proven => false,
    };
    if let Some(earlier) = earlier.as_ref().filter(is_enough) {
        return Ok(Some(earlier.selection(subject)));
    }

    let inquiry = begin(subject, compiler, request)?;
    let program = digest(&(&inquiry.marked_text, &inquiry.worlds));
    let guess = earlier.as_ref().map(|it| it.withheld(subject));
    let mut probes = match earlier.as_ref().zip(guess.as_ref()) {
        Some((earlier, _)) if earlier.program == program && earlier.is_proven => {
            return Ok(Some(earlier.selection(subject)));
        }
        Some((earlier, _)) if earlier.program == program => earlier.probes.clone(),
        Some((_, guess)) => inquiry.survey_with_stubs(guess)?,
        None => Vec::new(),
    };
    let Some(evidence) = inquiry.survey(&mut probes)? else {
        return Ok(None);
    };
    let guess = guess.filter(|_| earlier.as_ref().is_some_and(|it| it.is_proven));
    let has_changed = earlier.is_some_and(|it| marks(&it.probes) != marks(&probes));
    if has_changed {
        // The guesses for the program's other variants are as stale as this one was.
        notebook.clear();
    }
    let is_proven = request.certainty != Certainty::Floor;
    let withheld = match guess.filter(|it| !has_changed && it.is_subset(&evidence.all_unused())) {
        Some(guess) if inquiry.proves(&guess, &probes)? => guess,
        _ if is_proven => inquiry.prune(&probes, &evidence)?,
        _ => evidence.all_unused(),
    };
    let verdict = Verdict::new(subject, program, probes, &withheld, is_proven);
    let selection = verdict.selection(subject);
    notebook.write(heading, verdict);
    Ok(Some(selection))
}

fn begin<'a>(
    subject: &'a Subject<'a>,
    compiler: Compiler<'a>,
    request: &Request,
) -> Result<Inquiry<'a>> {
    let mut mentioned = Options::new();
    (subject.conditionals.iter()).for_each(|it| it.add_options_to(&mut mentioned));
    let needs_crates = !compiler.preinstalled.is_empty();
    let worlds = worlds::possible_worlds(compiler.graph, request, &mentioned, needs_crates)?;
    let prober = Prober::new(subject, compiler, request);
    Ok(Inquiry {
        marked_text: prober.print_marked(&subject.by_names),
        prober,
        worlds,
    })
}
