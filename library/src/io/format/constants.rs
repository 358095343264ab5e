//! The sizes and reciprocals that the kernels of the vector printer share.

/// How many values are printed at a time.
pub const BATCH: usize = 256;
/// The bytes that a value has to itself while it is turned into text.
pub const RECORD: usize = 16;

/// 2^19 / 100, rounded up.
pub const HUNDREDTH: i16 = 5243;
/// 2^45 / 10^4, rounded up.
pub const TEN_THOUSANDTH: u32 = 3_518_437_209;
/// 2^57 / 10^8, rounded up.
pub const HUNDRED_MILLIONTH: u32 = 1_441_151_881;
