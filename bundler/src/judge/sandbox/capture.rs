//! Keeps the start and the end of a stream of any length.

use std::io::{self, Write};
use std::process::ChildStderr;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Bytes kept at each end.
const KEPT: usize = 16 << 10;

#[derive(Default)]
pub struct Excerpt {
    bytes: Vec<u8>,
    dropped: usize,
}

impl Excerpt {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > 8 * KEPT {
            self.drop_middle();
        }
    }

    fn drop_middle(&mut self) {
        if self.bytes.len() > 2 * KEPT {
            self.dropped += self.bytes.drain(KEPT..self.bytes.len() - KEPT).len();
        }
    }

    pub fn text(&mut self) -> String {
        self.drop_middle();
        if self.dropped == 0 {
            return String::from_utf8_lossy(&self.bytes).into_owned();
        }
        let [start, end] = [&self.bytes[..KEPT], &self.bytes[KEPT..]].map(String::from_utf8_lossy);
        format!("{start}\n[{} bytes left out]\n{end}", self.dropped)
    }
}

impl Write for Excerpt {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A child's stderr. A quick child's fits in the pipe, so a thread is spent only on a slower one.
pub struct Capture {
    pipe: Option<ChildStderr>,
    drained: Option<Receiver<String>>,
}

impl Capture {
    pub fn new(pipe: ChildStderr) -> Self {
        Self {
            pipe: Some(pipe),
            drained: None,
        }
    }

    /// From now on the writer never blocks.
    pub fn keep_draining(&mut self) {
        if let Some(pipe) = self.pipe.take() {
            let (sender, receiver) = mpsc::channel();
            std::thread::spawn(move || sender.send(read_excerpt(pipe)));
            self.drained = Some(receiver);
        }
    }

    pub fn finish(self) -> String {
        // Gives up on a pipe that a process out of our reach holds open.
        let drained = || self.drained?.recv_timeout(Duration::from_secs(10)).ok();
        self.pipe
            .map(read_excerpt)
            .or_else(drained)
            .unwrap_or_default()
    }
}

fn read_excerpt(mut pipe: ChildStderr) -> String {
    let mut excerpt = Excerpt::default();
    let _ = io::copy(&mut pipe, &mut excerpt);
    excerpt.text()
}
