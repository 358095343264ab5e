//! What the kernels of the vector reader pass to each other.

/// How many tokens are read at a time.
pub const BATCH: usize = 512;
/// For a batch, and the tokens of one more block of 64 bytes.
pub const ROOM: usize = BATCH + 48;
/// The most digits that a token may have. So many bytes are loaded before each token's end.
pub const WIDEST: usize = 32;

/// Entry 0 is 0, and entry `i` is the offset just after token `i`, counted from 1.
pub type Ends = [u16; ROOM];

/// What a search for the ends of tokens saw.
pub struct Found {
    /// How many ends it listed, which may be more than were wanted.
    pub count: usize,
    /// Whether all the bytes were digits or separators.
    pub only_digits: bool,
}
