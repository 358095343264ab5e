//! Debug output that is printed on your own machine, and never on a judge.

use std::fmt::Debug;

/// Prints expressions and their values on one line of stderr, under `cargo run` and under ladder's
/// `--local`. On a judge it prints nothing and does not evaluate them. It only borrows its arguments.
///
/// ```
/// use library::local::debug;
///
/// let (n, a) = (3, vec![1, 2]);
/// debug!(n, a[1..]); // n = 3, a[1..] = [2]
/// debug!("sorted", a); // "sorted", a = [1, 2]
/// ```
#[doc(inline)]
pub use crate::__ladder_debug as debug;

// Exported under another name, or `use library::*` would clash with a user's own `debug!`.
#[doc(hidden)]
#[macro_export]
macro_rules! __ladder_debug {
    ($($value:expr),* $(,)?) => {
        if $crate::local::IS_LOCAL {
            $crate::local::show(&[$((::std::stringify!($value), &&$value)),*]);
        }
    };
}

/// Whether [`debug!`] prints. Use it for debug code of your own.
///
/// ```
/// if library::local::IS_LOCAL {
///     eprintln!("not on a judge");
/// }
/// ```
#[allow(unexpected_cfgs)]
pub const IS_LOCAL: bool = cfg!(ladder_local) || !is_bundled();

/// Many judges set no marker, but every judge gets a bundle. There this module lies deeper than
/// `library::local`.
const fn is_bundled() -> bool {
    let path = module_path!().as_bytes();
    let (mut i, mut colons) = (0, 0);
    while i < path.len() {
        colons += (path[i] == b':') as usize;
        i += 1;
    }
    colons > 2
}

#[doc(hidden)]
pub fn show(values: &[(&str, &dyn Debug)]) {
    let describe = |&(code, value): &(&str, &dyn Debug)| match format!("{value:?}") {
        literal if literal == code => literal,
        value => format!("{code} = {value}"),
    };
    let parts: Vec<String> = values.iter().map(describe).collect();
    eprintln!("{}", parts.join(", "));
}
