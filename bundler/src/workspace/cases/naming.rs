//! What a file's name says about its part in a case.

use crate::system::files::file_name;
use crate::system::terminal::spelled_out;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// `1.in`, with `1.out` or `1.ans`.
    Extension,
    /// `in/1.txt`, with `out/1.txt`.
    Folders,
    /// competitest.nvim's `a_input1.txt`, with `a_output1.txt`.
    Words,
    /// A heuristic contest's `1.txt`, where nothing marks it as an input.
    Seed,
}

/// An input or an answer.
pub struct CaseFile {
    pub path: PathBuf,
    pub case: String,
    pub is_input: bool,
    pub naming: Naming,
}

impl CaseFile {
    /// Any `.txt` file is at least a [`Naming::Seed`].
    pub fn at(path: &Path) -> Option<Self> {
        let name = spelled_out(path.file_name()?.as_encoded_bytes());
        let file = |case: &str, is_input, naming| Self {
            path: path.to_owned(),
            case: case.to_owned(),
            is_input,
            naming,
        };
        // Notepad adds `.txt`, and Explorer hides it.
        let plain = without(&name, ".txt");
        for (extension, is_input) in [(".in", true), (".out", false), (".ans", false)] {
            if let Some(case) = without(plain.unwrap_or(&name), extension) {
                return Some(file(case, is_input, Naming::Extension));
            }
        }
        let (plain, folder) = (plain?, file_name(path.parent()?));
        if folder == "in" || folder == "out" {
            return Some(file(plain, folder == "in", Naming::Folders));
        }
        let words = plain.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = &plain[words.len()..];
        for (word, is_input) in [("input", true), ("output", false)] {
            if let Some(stem) = words.strip_suffix(word).filter(|_| !number.is_empty()) {
                return Some(file(
                    &format!("{stem}input{number}"),
                    is_input,
                    Naming::Words,
                ));
            }
        }
        Some(file(plain, true, Naming::Seed))
    }

    /// Such as the `a.out` that a C++ compiler leaves.
    pub fn is_program(&self) -> bool {
        const STARTS: [&[u8; 4]; 4] = [
            b"\x7fELF",
            b"\xcf\xfa\xed\xfe",
            b"\xca\xfe\xba\xbe",
            b"MZ\x90\0",
        ];
        let mut start = [0; 4];
        !self.is_input
            && File::open(&self.path)
                .and_then(|mut file| file.read_exact(&mut start))
                .is_ok()
            && STARTS.contains(&&start)
    }

    /// Where this input's answer goes. `reads_out` tells whether `out/` beside `in/` holds answers.
    pub fn place_for_answer(&self, reads_out: bool) -> PathBuf {
        let name = file_name(&self.path);
        let folder = self
            .path
            .parent()
            .filter(|folder| reads_out && folder.ends_with("in"));
        let out = folder.map(|folder| folder.with_file_name("out"));
        match (self.naming, out) {
            (Naming::Folders, Some(out)) => out.join(self.path.file_name().unwrap_or_default()),
            (Naming::Folders | Naming::Seed, _) => self.path.with_extension("ans"),
            (Naming::Words, _) => {
                let (stem, rest) = name.rsplit_once("input").unwrap_or_default();
                self.path.with_file_name(format!("{stem}output{rest}"))
            }
            (Naming::Extension, out) => {
                let mut answer = match without(&name, ".txt") {
                    Some(_) => self.path.with_extension("").with_extension("out"),
                    None => self.path.with_extension("out"),
                };
                if let Some(out) = out.filter(|out| out.is_dir()) {
                    answer = out.join(answer.file_name().unwrap_or_default());
                }
                // A compiler has that name, or would overwrite it.
                if answer.exists() || answer.ends_with("a.out") {
                    answer.set_extension("ans");
                }
                answer
            }
        }
    }
}

/// In any case of letters.
fn without<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    (!stem.is_empty() && end.eq_ignore_ascii_case(ending)).then_some(stem)
}
