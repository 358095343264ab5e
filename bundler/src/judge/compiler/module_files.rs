//! A bundle with each module of its dependencies in a file of its own, for quick builds.
//!
//! rustc's incremental build reuses code only while its lines stay where they were. In one file,
//! every edit moves all the lines below it.

use super::panics::relocate;
use crate::bundle::Bundle;
use crate::system::files::cannot_write;
use crate::toolchain::rustc::SOURCE;
use anyhow::{Context, Result};
use ra_ap_rustc_lexer::{FrontmatterAllowed, TokenKind, tokenize};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Code that names one of these may tell where it stands, and a file stands elsewhere.
const PLACE_READERS: [&str; 4] = ["line!", "column!", "file!", "Location"];

pub struct ModuleFiles {
    bundle: String,
    /// The root file is first, and each module comes after its parent.
    files: Vec<ModuleFile>,
}

struct ModuleFile {
    path: PathBuf,
    /// The bundle's bytes that it holds. Between each two was the block of a module.
    parts: Vec<Range<usize>>,
}

/// A module whose closing brace is still to come.
struct Open {
    file: usize,
    /// How many brackets its items are in.
    depth: usize,
    /// Where its next part starts.
    resumes: usize,
}

impl ModuleFiles {
    /// `None` if there is nothing to reuse, or if the files might behave in another way than the whole.
    pub fn of(bundle: &Bundle) -> Option<Self> {
        let crates = bundle.source_map.dependencies();
        let inlined = crates.first()?.start..crates.last()?.end;
        let text = &bundle.text[inlined.clone()];
        let reads_places = PLACE_READERS.iter().any(|name| text.contains(name));
        (!reads_places).then(|| Self {
            files: split(&bundle.text, inlined.start),
            bundle: bundle.text.clone(),
        })
    }

    /// Replaces all that `folder` holds. Returns the root file.
    pub fn write(&self, folder: &Path) -> Result<PathBuf> {
        let _ = fs::remove_dir_all(folder);
        for file in &self.files {
            let path = folder.join(&file.path);
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&path, self.text(file)))
                .with_context(|| cannot_write(&path))?;
        }
        Ok(folder.join(SOURCE))
    }

    fn text(&self, file: &ModuleFile) -> String {
        let mut text = self.bundle[file.parts[0].clone()].to_owned();
        for pair in file.parts.windows(2) {
            text.push(';');
            if file.path == Path::new(SOURCE) {
                // Blanks keep the solution's own lines and columns.
                let block = self.bundle[pair[0].end + 1..pair[1].start].chars();
                text.extend(block.map(|letter| if letter == '\n' { letter } else { ' ' }));
            }
            text += &self.bundle[pair[1].clone()];
        }
        text
    }

    /// Rewrites the places in a program's panics to those in the bundle.
    pub fn relocate(&self, stderr: &str) -> String {
        if !stderr.contains(".rs:") {
            return stderr.to_owned();
        }
        let modules = self.files[1..].iter().rev();
        modules.fold(stderr.to_owned(), |stderr, file| {
            relocate(&stderr, &file.path.to_string_lossy(), |line, column| {
                let before = &self.bundle[..self.offset(file, line, column)?];
                let column = before.rsplit('\n').next()?.chars().count() + 1;
                let line = before.matches('\n').count() + 1;
                Some(format!("{SOURCE}:{line}:{column}"))
            })
        })
    }

    /// Where a place in a module's file is in the bundle.
    fn offset(&self, file: &ModuleFile, line: usize, column: usize) -> Option<usize> {
        let mut place = (1, 1);
        for part in &file.parts {
            for (offset, letter) in self.bundle[part.clone()].char_indices() {
                if place >= (line, column) {
                    return Some(part.start + offset);
                }
                place = match letter {
                    '\n' => (place.0 + 1, 1),
                    _ => (place.0, place.1 + 1),
                };
            }
            // The semicolon that stands for a block.
            place.1 += 1;
        }
        None
    }
}

/// Cuts out the root's module that holds the offset `inlined`, and every module in that.
fn split(text: &str, inlined: usize) -> Vec<ModuleFile> {
    let tokens: Vec<_> = code_tokens(text).collect();
    let mut top_level = 0;
    let mut depth = 0_usize;
    let depths = tokens.iter().enumerate().map(|(index, (kind, span))| {
        use TokenKind::{CloseBrace, CloseBracket, CloseParen, OpenBrace, OpenBracket, OpenParen};
        if depth == 0 && span.start < inlined {
            top_level = index;
        }
        depth -= usize::from(depth > 0 && matches!(kind, CloseBrace | CloseBracket | CloseParen));
        let outside = depth;
        depth += usize::from(matches!(kind, OpenBrace | OpenBracket | OpenParen));
        outside
    });
    let depths: Vec<_> = depths.collect();

    let file = |path| ModuleFile {
        path,
        parts: Vec::new(),
    };
    let mut files = vec![file(PathBuf::from(SOURCE))];
    let mut current = Open {
        file: 0,
        depth: 0,
        resumes: 0,
    };
    let mut parents = Vec::new();
    for (index, (kind, span)) in tokens.iter().enumerate().skip(top_level) {
        let word = |back| Some(&text[tokens[index.checked_sub(back)?].1.clone()]);
        if *kind == TokenKind::OpenBrace
            && depths[index] == current.depth
            && word(2) == Some("mod")
            && let Some(path) = word(1).and_then(|name| file_for(name, current.file, &files))
        {
            files[current.file].parts.push(current.resumes..span.start);
            let child = Open {
                file: files.len(),
                depth: current.depth + 1,
                resumes: span.end,
            };
            files.push(file(path));
            parents.push(std::mem::replace(&mut current, child));
        } else if depths[index] < current.depth
            && let Some(parent) = parents.pop()
        {
            files[current.file].parts.push(current.resumes..span.start);
            current = Open {
                resumes: span.end,
                ..parent
            };
        }
        if parents.is_empty() {
            break;
        }
    }
    files[current.file].parts.push(current.resumes..text.len());
    files
}

/// Where rustc looks for a module, if that file can be its alone: `cfg`s may give two modules one name.
fn file_for(name: &str, parent: usize, files: &[ModuleFile]) -> Option<PathBuf> {
    let folder = match parent {
        0 => PathBuf::new(),
        _ => files[parent].path.with_extension(""),
    };
    let path = folder.join(name).with_extension("rs");
    let is_plain = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let is_taken = |file: &ModuleFile| file.path.as_os_str().eq_ignore_ascii_case(&path);
    (is_plain && !files.iter().any(is_taken)).then_some(path)
}

/// Without spaces and comments.
pub fn code_tokens(text: &str) -> impl Iterator<Item = (TokenKind, Range<usize>)> {
    let mut end = 0;
    tokenize(text, FrontmatterAllowed::No).filter_map(move |token| {
        let start = end;
        end += token.len as usize;
        let is_blank = matches!(
            token.kind,
            TokenKind::Whitespace | TokenKind::LineComment { .. } | TokenKind::BlockComment { .. }
        );
        (!is_blank).then_some((token.kind, start..end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUNDLE: &str = r#"mod own {}
mod deps {
pub mod a { const S: &str = "}"; mod b { fn f() { mod inner {} } } fn é() { here() }
#[cfg(unix)] mod c { 1 } #[cfg(windows)] mod c { mod d {} } m!(mod e {}); }
} fn main() {}"#;

    fn files() -> ModuleFiles {
        ModuleFiles {
            bundle: BUNDLE.to_owned(),
            files: split(BUNDLE, BUNDLE.find(" const").unwrap()),
        }
    }

    #[test]
    fn only_the_dependencies_plain_modules_get_files() {
        let all = files();
        let texts: Vec<_> = all.files.iter().map(|file| all.text(file)).collect();
        let paths: Vec<_> = all.files.iter().map(|file| &file.path).collect();
        let wanted = [
            "main.rs",
            "deps.rs",
            "deps/a.rs",
            "deps/a/b.rs",
            "deps/a/c.rs",
        ];
        assert_eq!(paths, wanted.map(Path::new));
        assert!(texts[0].starts_with("mod own {}\nmod deps ;\n "));
        assert_eq!(texts[0].lines().nth(4), Some("  fn main() {}"));
        assert_eq!(texts[1], "\npub mod a ;\n");
        assert!(texts[2].ends_with("mod c ; #[cfg(windows)] mod c { mod d {} } m!(mod e {}); "));
        assert_eq!(texts[3], " fn f() { mod inner {} } ");
    }

    #[test]
    fn a_place_in_a_file_leads_to_the_bundle() {
        let all = files();
        let column = |line: &str| line.split("here").next().unwrap().chars().count() + 1;
        let file = &all.files[2];
        let said = format!("at {}:1:{}:", file.path.display(), column(&all.text(file)));
        let wanted = format!("at main.rs:3:{}:", column(BUNDLE.lines().nth(2).unwrap()));
        assert_eq!(all.relocate(&said), wanted);
    }
}
