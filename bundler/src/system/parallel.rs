//! Work on all cores, with results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// The main thread's usual stack. Bundling recurses over syntax trees.
const STACK: usize = 8 << 20;

/// How many threads `count` jobs get.
pub fn workers(count: usize) -> usize {
    std::thread::available_parallelism()
        .map_or(1, usize::from)
        .min(count)
}

/// Calls `work` for `0..count` and hands the results to `consume` in order, each as soon as it can,
/// until `consume` breaks. Each thread has a state of its own.
pub fn ordered<State: Default, T: Send, Break>(
    count: usize,
    work: impl Fn(&mut State, usize) -> T + Sync,
    mut consume: impl FnMut(usize, T) -> ControlFlow<Break>,
) -> Option<Break> {
    let next = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        let threads = if count > 1 { workers(count) } else { 0 };
        let spawn = |_: &usize| {
            let (sender, next, work) = (sender.clone(), &next, &work);
            let serve = move || {
                let mut state = State::default();
                while let index = next.fetch_add(1, Ordering::Relaxed)
                    && index < count
                    && sender.send((index, work(&mut state, index))).is_ok()
                {}
            };
            std::thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, serve)
                .is_ok()
        };
        if (0..threads).filter(spawn).count() == 0 {
            let mut state = State::default();
            return (0..count)
                .try_for_each(|index| consume(index, work(&mut state, index)))
                .break_value();
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if let ControlFlow::Break(value) = consume(due, result) {
                    return Some(value);
                }
                due += 1;
            }
        }
        None
    })
}

/// [`ordered`] for a slice, to the end.
pub fn for_each<'a, Item: Sync, T: Send>(
    items: &'a [Item],
    work: impl Fn(&'a Item) -> T + Sync,
    mut consume: impl FnMut(&Item, T),
) {
    let consume = |index: usize, result| {
        consume(&items[index], result);
        ControlFlow::<()>::Continue(())
    };
    ordered(
        items.len(),
        |(): &mut (), index| work(&items[index]),
        consume,
    );
}
