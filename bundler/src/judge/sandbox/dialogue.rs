//! A solution and an interactor, with everything that they say passing through us.

use super::capture::Excerpt;
use super::job::{Dialogue, Launch};
use super::limited::Limited;
use crate::system;
use anyhow::{Context, Result, anyhow};
use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// The wall time that is forgiven for each message, as passing through us delays it.
const DETOUR: Duration = Duration::from_micros(30);

/// Lines noted at each end of one message: more than are ever shown, yet too few to slow a flood down.
const BURST: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
struct Transcript {
    excerpt: Excerpt,
    /// Who left the last line unfinished.
    mid_line: Option<Speaker>,
}

impl Transcript {
    fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        let line_ends = || memchr::memchr_iter(b'\n', bytes);
        let (start, end) = match (line_ends().nth(BURST), line_ends().nth_back(BURST)) {
            (Some(first), Some(last)) if first < last => (&bytes[..=first], &bytes[last + 1..]),
            _ => (bytes, &[][..]),
        };
        for piece in [start, end]
            .iter()
            .flat_map(|part| part.split_inclusive(|&byte| byte == b'\n'))
        {
            if self.mid_line != Some(speaker) {
                if self.mid_line.is_some() {
                    self.excerpt.push(b"\n");
                }
                self.excerpt.push(if speaker == Speaker::Solution {
                    b"> "
                } else {
                    b"< "
                });
            }
            self.excerpt.push(piece);
            self.mid_line = (!piece.ends_with(b"\n")).then_some(speaker);
        }
    }
}

#[derive(Default)]
pub struct Minutes {
    transcript: Mutex<Transcript>,
    messages: AtomicU32,
    solution_bytes: AtomicU64,
    ended_first: OnceLock<Speaker>,
}

impl Minutes {
    pub fn relay(&self, speaker: Speaker, mut from: impl Read, mut to: impl Write) {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if speaker == Speaker::Solution {
                self.solution_bytes
                    .fetch_add(length as u64, Ordering::Relaxed);
            }
            self.messages.fetch_add(1, Ordering::Relaxed);
            self.transcript
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .record(speaker, &buffer[..length]);
            // A listener that has ended must not make the speaker crash.
            let _ = to.write_all(&buffer[..length]).and_then(|()| to.flush());
        }
        // Noted before `to` closes, so before the listener can react.
        let _ = self.ended_first.set(speaker);
    }

    /// By the solution, in bytes.
    pub fn printed(&self) -> u64 {
        self.solution_bytes.load(Ordering::Relaxed)
    }

    pub fn excused(&self) -> Duration {
        DETOUR * self.messages.load(Ordering::Relaxed)
    }

    pub fn interactor_ended_first(&self) -> bool {
        self.ended_first.get() == Some(&Speaker::Interactor)
    }

    pub fn transcript(&self) -> String {
        let transcript = self.transcript.lock();
        transcript
            .unwrap_or_else(PoisonError::into_inner)
            .excerpt
            .text()
    }
}

pub fn hold(solution: &Launch, interactor: &Launch) -> Result<Dialogue> {
    let start = |launch| -> Result<_> {
        let mut limited = Limited::start(launch, Stdio::piped(), Stdio::piped())?;
        let pipes = limited.child.stdin.take().zip(limited.child.stdout.take());
        Ok((limited, pipes.context("both are piped")?))
    };
    let (interactor, (to_interactor, from_interactor)) = start(interactor)?;
    let (solution, (to_solution, from_solution)) = start(solution)?;

    let minutes = Minutes::default();
    let excused = || minutes.excused();
    let printed = || minutes.printed();
    let (solution, interactor) = std::thread::scope(|scope| {
        scope.spawn(|| minutes.relay(Speaker::Solution, from_solution, to_interactor));
        scope.spawn(|| minutes.relay(Speaker::Interactor, from_interactor, to_solution));
        let interactor = scope.spawn(|| interactor.wait(|| 0, excused));
        let solution = solution.wait(printed, excused);
        let interactor = interactor
            .join()
            .unwrap_or_else(|_| Err(anyhow!("lost the interactor")));
        system::kill_orphans();
        (solution, interactor)
    });
    Ok(Dialogue {
        solution: solution?.finished(),
        interactor: interactor?.finished(),
        interactor_ended_first: minutes.interactor_ended_first(),
        transcript: minutes.transcript(),
    })
}
