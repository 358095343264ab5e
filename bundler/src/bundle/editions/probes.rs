//! Code that only rustc sees, which makes its lints say what they would keep quiet about.

use super::code::Code;
use super::draft::{TextEdit, around, nested};
use super::sites::Tail;
use super::{finder, let_chains};
use crate::bundle::sources::Tokens;
use crate::toolchain::crate_graph::Edition;

/// With references in place of values, the code may not compile, and rustc would then run no lint.
/// This trait yields values again, and is deprecated so that rustc reports each call.
const BOXED_SLICES: &str = "
    pub trait Methods<T> { #[deprecated] fn into_iter(self) -> self::alloc::vec::IntoIter<T>; }
    impl<T> Methods<T> for self::alloc::boxed::Box<[T]> {
        fn into_iter(self) -> self::alloc::vec::IntoIter<T> { loop {} }
    }";

/// `Variable::Empty` may have a destructor but holds none, so it suits a constant too.
/// `Value(x).probed()` is `x`, and gives a counted reference a destructor that the lint heeds.
const DESTRUCTORS: &str = "
    type Guard = self::core::cell::Ref<'static, ()>;
    pub enum Variable { Empty, Full(Guard) }
    pub struct Value<T>(pub T);
    pub struct Counted<T>(T, Guard);
    impl<T> self::core::ops::Deref for Counted<T> { type Target = T; fn deref(&self) -> &T { &self.0 } }
    pub trait Methods<T> { fn probed(self) -> T; }
    impl<T> Methods<T> for Value<T> { fn probed(self) -> T { self.0 } }
    macro_rules! counted { ($($module:ident $name:ident)*) => { $(
        impl<T: ?self::core::marker::Sized> Value<self::alloc::$module::$name<T>> {
            pub fn probed(self) -> Counted<self::alloc::$module::$name<T>> { loop {} }
        }
    )* } }
    counted!(rc Rc rc Weak sync Arc sync Weak);";

/// How a finding names the trait of [`for_boxed_slices`].
pub const MODULE: &str = "__probes";

pub fn for_boxed_slices(code: &Code, is_root: bool) -> Vec<TextEdit> {
    with_module(code, is_root, (MODULE, BOXED_SLICES), "Methods as _")
}

/// The lint on drop order speaks only if another destructor runs between the two times of dropping,
/// and never of an `Rc` or of another crate's macro. So each block gets a variable, each value on which
/// a method is called is tested for `Rc`, and a macro's value passes through a block of this crate.
pub fn for_tails(code: &Code, is_root: bool, is_chosen: impl Fn(usize) -> bool) -> Vec<TextEdit> {
    let sites = finder::sites(code);
    let tails: Vec<&Tail> = sites
        .tails()
        .filter(|it| is_chosen(code.start(it.block)))
        .collect();
    let variable = format!(" let __probe = crate::{MODULE}::Variable::Empty; ");
    // Statements that are given to a macro are no block yet.
    let blocks = tails.iter().filter(|it| !code.opens_macro_input(it.block));
    let variables = blocks.map(|it| TextEdit::insert(code.block_start(it.block), &variable));
    let value = format!(" crate::{MODULE}::Value(");
    let receivers = tails.iter().filter(|it| !it.is_constant);
    let receivers = receivers.flat_map(|it| &it.temporaries.receivers);
    let receivers = receivers.map(|(span, is_macro)| match is_macro {
        true => around(code, span, "({", "})"),
        false => around(code, span, &value, ").probed()"),
    });
    let left = sites.left_to_callers.iter();
    let receivers = left.map(|it| around(code, it, "({", "})")).chain(receivers);
    let module = with_module(code, is_root, (MODULE, DESTRUCTORS), "Methods as _");
    variables.chain(nested(receivers)).chain(module).collect()
}

/// Lets `edition` read a bundle of a newer one, as far as insertions can.
pub fn for_older(code: &Code, edition: Edition) -> Vec<TextEdit> {
    let traits = "pub use self::core::{convert::{TryFrom, TryInto}, iter::FromIterator};";
    let prelude =
        (edition < Edition::E2021).then(|| with_module(code, true, ("__prelude", traits), "*"));
    [let_chains::probes(code), prelude.unwrap_or_default()].concat()
}

/// Adds a module of `items` to the crate's root, and an import from it to each module of the file.
fn with_module(
    code: &Code,
    is_root: bool,
    (name, items): (&str, &str),
    import: &str,
) -> Vec<TextEdit> {
    let is_module = |&open: &usize| {
        let name = 1 + usize::from(code.before(open, 2) == "$");
        (code.before(open, name + 1), code.text(open)) == ("mod", "{")
            && code.matcher_of(open).is_none()
    };
    let modules = code.positions().filter(is_module);
    let mut ends: Vec<usize> = modules.map(|open| code.start(code.closing(open))).collect();
    // An included file may be an expression.
    let is_item = |at| {
        matches!(
            code.text(at),
            "fn" | "impl" | "trait" | "static" | "macro_rules" | ";"
        )
    };
    ends.extend((is_root || code.trees(code.positions()).any(is_item)).then(|| code.length()));
    let import = format!("\nuse crate::{name}::{import};");
    let module = format!("\nmod {name} {{ extern crate alloc; extern crate core; {items} }}");
    let imports = ends.into_iter().map(|end| TextEdit::insert(end, &import));
    imports
        .chain(is_root.then(|| TextEdit::insert(code.length(), module)))
        .collect()
}
