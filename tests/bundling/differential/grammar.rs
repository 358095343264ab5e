//! Writes functions that show when each of their values is dropped. They are valid in every edition.

use fastrand::Rng;

/// What the functions use. Each stands for a value `w` of type `&World`.
pub const SUPPORT: &str = r#"
use std::cell::RefCell; use std::rc::Rc;
#[derive(Default)] pub struct Plain(pub u32);
impl Plain { pub fn get(&self) -> u32 { self.0 } pub fn find(&self) -> Option<u32> { None } }
#[derive(Default)] pub struct World { pub cell: RefCell<Plain>, pub shared: Rc<Plain> }
impl World { pub fn look(&self) -> u32 { print!(" {}/{}", self.cell.try_borrow_mut().is_ok(), Rc::strong_count(&self.shared)); 1 } }
pub struct Loud<'a>(pub &'a World, pub u32);
impl<'a> Loud<'a> { pub fn get(&self) -> u32 { self.1 } pub fn find(&self) -> Option<u32> { Some(self.1).filter(|n| n % 2 == 0) } }
impl<'a> Drop for Loud<'a> { fn drop(&mut self) { print!(" drop{}", self.1); self.0.look(); } }
pub fn both(a: u32, b: u32) -> u32 { print!(" both"); a + b }
"#;

/// In a pattern, `E` is a number, `T` a temporary, `V` a variable's value, `B` a block and `N` a
/// fresh literal; each follows an `@`. `@W` is the world.
const NUMBERS: &[&str] = &[
    "@T.get()",
    "@T.get()",
    "both(@T.get(), @W.look())",
    "both(@E, @E)",
    "both(@B, @W.look())",
    "@B",
    "@B",
    "if let Some(n) = @T.find() { n } else @B",
    "if let Some(_) = @T.find() @B else if let None = @T.find() @B else { 0 }",
    "if let Some(n) = @T.find() { n } else { 0 }",
    "match @T.find() { Some(_) => @E, None => @B }",
    "match @B { 0 => 0, _ => @W.look() }",
    "if @T.get() > 0 @B else @B",
    "if @W.look() == 0 { 0 } else if let Some(n) = @T.find() { n } else @B",
    "(|| @E)()",
    "loop { if let Some(n) = @T.find() { break n } else { @W.look(); break @N } }",
    "unsafe { @E }",
    "(*vec![Loud(@W, @N)].first().unwrap()).get()",
    "vec![Loud(@W, @N)].len() as u32",
    "format!(\"{}{}\", @B, @W.look()).len() as u32",
    "{ let pair = (@N, @V); { let first = move || pair.0; first(); } @W.look() }",
    "{ let pair = (Loud(@W, @N), @V); (|| drop(pair.0))(); @W.look() }",
];
const BLOCKS: &[&str] = &[
    "{ @E }",
    "{ let _held = @V; @E }",
    "{ let _held = @V; @E }",
    "{ let n = @E; @W.look(); both(n, @E) }",
    "{ while let Some(_) = @T.find() { if let Some(_) = @T.find() { break } else { @E; break } } @E }",
    "{ for _ in 0..2 { let _held = @V; if let Some(_) = @T.find() { continue } } @E }",
];
const VALUES: &[&str] = &[
    "Loud(@W, @N)",
    "Loud(@W, @N)",
    "Box::new(Loud(@W, @N))",
    "@W.cell.borrow()",
    "@W.shared.clone()",
];

pub struct Grammar<'a> {
    pub rng: &'a mut Rng,
    /// How the code spells the world.
    pub world: &'a str,
    /// An expression that a macro's caller supplies.
    pub given: Option<&'a str>,
    /// Whether values may be `Rc`s, which ladder cannot follow through a macro's arguments.
    pub counts_owners: bool,
}

impl Grammar<'_> {
    pub fn block(&mut self, depth: usize) -> String {
        self.one_of(BLOCKS, depth)
    }

    pub fn number(&mut self, depth: usize) -> String {
        match self.given {
            Some(given) if self.rng.u8(..4) == 0 => given.to_owned(),
            _ if depth == 0 => self.one_of(&NUMBERS[..3], 0),
            _ => self.one_of(NUMBERS, depth - 1),
        }
    }

    fn one_of(&mut self, patterns: &[&str], depth: usize) -> String {
        let mut parts = self.rng.choice(patterns).unwrap().split('@');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            text += &match &part[..1] {
                "E" => self.number(depth),
                "B" => self.block(depth),
                "T" | "V" => self.one_of(&VALUES[..4 + usize::from(self.counts_owners)], 0),
                "N" => self.rng.u8(1..100).to_string(),
                "W" => self.world.to_owned(),
                other => panic!("unknown hole @{other}"),
            };
            text += &part[1..];
        }
        text
    }
}
