//! Code that no probe compiled. Only names can tell what it uses.

use super::conditional::Conditional;
use super::probes::{Probe, compiled};
use super::signatures::Signature;
use super::subject::Subject;
use super::worlds::World;
use crate::bundle::program::{ItemId, ItemKind, Program};
use crate::bundle::shake::{Liveness, Marker, Node, Withheld};
use crate::bundle::sources::Name;
use rustc_hash::FxHashSet;

/// All that the unseen parts of `live` may use.
pub fn reach_of_unseen(
    subject: &Subject,
    probes: &[Probe],
    instantiated: &FxHashSet<ItemId>,
    live: &Liveness,
) -> FxHashSet<ItemId> {
    let program = subject.program;
    let seen: Vec<&World> = compiled(probes).collect();
    let failed = || probes.iter().filter(|it| it.instances.is_none());
    let (mut roots, mut shifting) = (FxHashSet::default(), FxHashSet::default());
    for it in (subject.conditionals.iter()).filter(|it| live.contains(it.item)) {
        let is_due = it.is_beyond_control && !live.is_stub(it.item)
            || failed().any(|probe| takes_new_form(it, &probe.world, &seen, live));
        if is_due || !it.is_covered_by(&seen, live) {
            let exists = seen.iter().any(|world| it.exists_in(world));
            let holder = subject.holder(it.item);
            roots.extend(made_by(program, it.item).filter(|&it| live.contains(it)));
            roots.insert(holder);
            // Impls and functions for unlikely systems are many, and seldom change a caller's types.
            let may_shift = match program[holder].kind {
                ItemKind::Function { .. } | ItemKind::DefaultBody => {
                    is_due && !(is_concrete(program, holder) && (exists || holder != it.item))
                }
                ItemKind::Impl { .. } => is_due,
                ItemKind::Module(_) | ItemKind::Invocation(_) | ItemKind::Use => false,
                _ => is_due || program[holder].container.is_none(),
            };
            shifting.extend(may_shift.then_some(holder));
        }
    }
    if roots.is_empty() {
        return roots;
    }
    add_users(subject, live, &mut roots, shifting);
    // The probes saw all that these do.
    let concrete = instantiated.iter().filter(|&&it| is_concrete(program, it));
    let known: Withheld = concrete.map(|&it| Node::Body(it)).collect();
    let mut marker = Marker::new(subject.graph, &known);
    (roots.iter()).for_each(|&root| marker.keep_as_root(root, "no probe saw it"));
    marker.settle();
    (program.item_ids().filter(|&it| marker.live.contains(it))).collect()
}

fn takes_new_form(it: &Conditional, world: &World, seen: &[&World], live: &Liveness) -> bool {
    let form = it.form_in(world, live);
    form.is_some() && seen.iter().all(|other| it.form_in(other, live) != form)
}

fn is_concrete(program: &Program, item: ItemId) -> bool {
    Signature::of(program, item).is_some_and(|it| it.is_concrete())
}

/// `item`, with its output if it is a macro call.
fn made_by(program: &Program, item: ItemId) -> impl Iterator<Item = ItemId> {
    let output = program[item]
        .invocation()
        .map(|_| program.descendants(item));
    output.unwrap_or_else(|| vec![item]).into_iter()
}

/// Code that uses a `shifting` item may have other types or constants than the probes saw, or
/// supplies the types of unseen code. That ends at a function whose signature is fixed.
fn add_users(
    subject: &Subject,
    live: &Liveness,
    roots: &mut FxHashSet<ItemId>,
    mut shifting: FxHashSet<ItemId>,
) {
    let (program, graph) = (subject.program, subject.graph);
    loop {
        let before = shifting.len();
        let mut names: FxHashSet<Name> = FxHashSet::default();
        for item in shifting.clone() {
            let member = match program[item].kind {
                ItemKind::DefaultBody => program[item].parent.unwrap_or(item),
                _ => item,
            };
            names.extend(program[member].container.map(|_| program[member].name));
            // std calls its traits' methods without naming them.
            let header = graph.members.header_over(program, member);
            if let Some(header) = header.filter(|it| it.is_foreign) {
                shifting.extend(header.conditions().flatten());
            }
        }
        for item in program.item_ids().filter(|&it| live.contains(it)) {
            let uses = |node: Node| {
                graph.edges(node).iter().any(|edge| match edge.to {
                    Node::Item(other) => shifting.contains(&other),
                    Node::Member(name, _) => names.contains(name),
                    _ => false,
                })
            };
            let in_signature = uses(Node::Item(item));
            let has_body = Signature::of(program, item).is_some() && !live.is_stub(item);
            if in_signature || has_body && uses(Node::Body(item)) {
                let holder = subject.holder(item);
                let is_module = matches!(program[holder].kind, ItemKind::Module(_));
                roots.insert(item);
                if !is_module && (in_signature && holder == item || !is_concrete(program, holder)) {
                    shifting.insert(holder);
                }
            }
        }
        if shifting.len() == before {
            return;
        }
    }
}
