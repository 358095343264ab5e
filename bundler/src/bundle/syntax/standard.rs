//! The macros of the standard library.

/// Whether std's prelude has a macro of this name whose input is code.
pub fn takes_code(name: &str) -> bool {
    const NAMES: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq debug_assert_ne eprint \
        eprintln format format_args matches panic print println todo unimplemented unreachable vec write writeln";
    NAMES.split(' ').any(|known| known == name)
}

/// Whether std's prelude has a macro of this name and core's has none.
pub fn is_missing_from_core(name: &str) -> bool {
    const NAMES: &str =
        "dbg eprint eprintln format is_x86_feature_detected print println thread_local vec";
    NAMES.split(' ').any(|known| known == name)
}
