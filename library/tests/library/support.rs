//! Seeded randomness, the library's global settings, commands and panics.

use library::modint::{set_modulus, ModInt};
use library::simd::InstructionSet;
use std::cell::{Cell, RefCell};
use std::panic::{self, catch_unwind, AssertUnwindSafe};
use std::process::Command;
use std::sync::{Mutex, Once, PoisonError};

pub struct Random(pub u64);

impl Random {
    /// SplitMix64.
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let x = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        x ^ x >> 31
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }

    /// A number whose bit length, up to `bits`, is uniform.
    pub fn of_any_size(&mut self, bits: usize) -> u64 {
        let kept = self.below(bits + 1) as u32;
        self.next().checked_shr(64 - kept).unwrap_or(0)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

/// Runs `test` while no other test can change the run-time modulus.
pub fn with_modulus(modulus: u32, test: impl FnOnce()) {
    static LOCK: Mutex<()> = Mutex::new(());
    let _held = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    set_modulus(modulus);
    test();
}

/// Runs `test` with each instruction set that this machine has.
pub fn on_every_path(mut test: impl FnMut(InstructionSet)) {
    use InstructionSet::*;
    for set in [Portable, Avx2, Avx512] {
        InstructionSet::limit_to(set);
        if InstructionSet::active() == set {
            test(set);
        }
    }
}

/// All that `command` prints. It must succeed.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}\n{text}");
    text
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PANIC_FILE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Notes the file of each panic. One that is about to be caught prints no slow backtrace.
fn watch_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        PANIC_FILE.set(info.location().unwrap().file().to_owned());
        if !CATCHING.get() {
            report(info);
        }
    }));
}

/// The result, or the message of the panic.
pub fn outcome<T>(action: impl FnOnce() -> T) -> Result<T, String> {
    static WATCH: Once = Once::new();
    WATCH.call_once(watch_panics);
    let was_catching = CATCHING.replace(true);
    let result = catch_unwind(AssertUnwindSafe(action));
    CATCHING.set(was_catching);
    result.map_err(|payload| match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast::<&str>().unwrap().to_string(),
    })
}

#[track_caller]
pub fn assert_panics<T>(expected: &str, action: impl FnOnce() -> T) {
    let message = outcome(action).err().expect("it should panic");
    assert!(message.contains(expected), "{message}");
}

/// As [`assert_panics`], and the panic must name the caller's file, not the library's.
#[track_caller]
pub fn assert_refused<T>(expected: &str, action: impl FnOnce() -> T) {
    assert_panics(expected, action);
    assert_eq!(PANIC_FILE.take(), panic::Location::caller().file());
}

/// Prime and composite, with the smallest and the largest.
pub const MODULI: [u32; 9] = [
    1,
    2,
    7,
    12,
    1 << 10,
    998_244_353,
    1_000_000_000,
    (1 << 31) - 1,
    1 << 31,
];

/// Runs `test` with each of [`MODULI`] as the run-time modulus.
pub fn with_each_modulus(mut test: impl FnMut(u32)) {
    for modulus in MODULI {
        with_modulus(modulus, || test(modulus));
    }
}

pub fn residues<const M: u32>(len: usize, random: &mut Random) -> Vec<ModInt<M>> {
    (0..len).map(|_| random.next().into()).collect()
}
