//! The parts of std that a program cannot use without saying so.
//!
//! Other traits and types of std count as live, since std calls and returns them on its own.

use crate::bundle::sources::Name;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Traits, each followed by the other words through which std reaches it. The letters stand for
/// format specifiers.
const TRAITS: [&[Name]; 13] = [
    &["Error", "downcast", "downcast_mut", "downcast_ref", "is"],
    &[
        "Hash",
        "HashMap",
        "HashSet",
        "hash",
        "hash_map",
        "hash_one",
        "hash_set",
        "hash_slice",
    ],
    &["FromStr", "from_str", "parse"],
    &["TryFrom", "TryInto", "try_from", "try_into"],
    &["Sum", "sum"],
    &["Product", "product"],
    &["Binary", "b}"],
    &["Octal", "o}"],
    &["LowerHex", "x}"],
    &["UpperHex", "X}"],
    &["LowerExp", "e}"],
    &["UpperExp", "E}"],
    &["Pointer", "p}"],
];

/// Types that no function of std hands to code that has not named them.
const TYPES: [Name; 13] = [
    "BTreeMap",
    "BTreeSet",
    "BinaryHeap",
    "HashMap",
    "HashSet",
    "LinkedList",
    "Mutex",
    "RefCell",
    "Reverse",
    "RwLock",
    "Saturating",
    "VecDeque",
    "Wrapping",
];

/// The gates that `word` opens, each named after its trait or type.
pub fn gates_of(word: &str) -> &'static [Name] {
    static GATES: LazyLock<FxHashMap<Name, Vec<Name>>> = LazyLock::new(|| {
        let mut gates: FxHashMap<Name, Vec<Name>> = FxHashMap::default();
        for words in TRAITS.into_iter().chain(TYPES.chunks(1)) {
            for word in words {
                gates.entry(word).or_default().push(words[0]);
            }
        }
        gates
    });
    GATES.get(word).map_or(&[], Vec::as_slice)
}
