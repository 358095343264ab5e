//! Interned token text.

use rustc_hash::FxHashSet;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// Each distinct spelling is stored once for the life of the process, so tokens are `Copy`.
pub type Name = &'static str;

static NAMES: LazyLock<Mutex<FxHashSet<Name>>> = LazyLock::new(Mutex::default);

pub struct Interner(MutexGuard<'static, FxHashSet<Name>>);

impl Interner {
    pub fn lock() -> Self {
        Self(NAMES.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn intern(&mut self, text: &str) -> Name {
        if let Some(name) = self.0.get(text) {
            return name;
        }
        let name: Name = String::leak(text.to_owned());
        self.0.insert(name);
        name
    }
}

pub fn intern(text: &str) -> Name {
    Interner::lock().intern(text)
}

/// Words that never name an item or a variable. Older editions' uses were made raw before lexing.
pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "_" | "as" | "async" | "await" | "box" | "break" | "const" | "continue" | "do" | "dyn"
    ) || matches!(
        word,
        "else" | "enum" | "extern" | "false" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop"
    ) || matches!(
        word,
        "macro" | "match" | "mod" | "move" | "mut" | "pub" | "ref" | "return" | "static" | "struct"
    ) || matches!(
        word,
        "trait" | "true" | "try" | "type" | "unsafe" | "use" | "where" | "while" | "yield"
    )
}

pub fn is_path_keyword(word: &str) -> bool {
    matches!(word, "crate" | "self" | "Self" | "super")
}

/// `name` as it must be written in code.
pub fn spell(name: &str) -> String {
    if name != "_" && (is_keyword(name) || name == "gen") {
        format!("r#{name}")
    } else {
        name.to_owned()
    }
}
