//! How much input the bundler takes before it refuses. `docs/bundling.md` states these.

pub const FILE_BYTES: u64 = 32 << 20;
/// Brackets inside one another.
pub const NESTING: usize = 1_000;
/// Operators and keywords in one unbroken chain, each of which may cost the parser a stack frame.
pub const CHAIN: usize = 10_000;
pub const MODULE_DEPTH: usize = 128;
/// rustc's default for `#![recursion_limit]`.
pub const DEFAULT_RECURSION: usize = 128;
pub const RECURSION: usize = 8_192;
/// In all files and macro expansions together.
pub const TOKENS: usize = 16_000_000;
/// Enough for input within the limits above. Untouched pages cost nothing.
pub const STACK_BYTES: usize = 512 << 20;
