//! A file as token trees that know their bytes, in any edition.

use crate::pipeline::limits;
use crate::pipeline::sources::{self, lexer};
use std::ops::Range;

const OPERATORS: [&str; 11] = [
    "->", "=>", "..", "...", "..=", "&&", "||", "==", "!=", "<=", ">=",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Lifetime,
    Literal,
    Punctuation,
    Group,
}

#[derive(Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// A group's is its opening bracket.
    pub text: &'a str,
    pub range: Range<usize>,
    pub children: Vec<Token<'a>>,
}

impl Token<'_> {
    pub fn is_string(&self) -> bool {
        self.kind == Kind::Literal && self.text.starts_with(['"', 'r'])
    }
}

/// Where a file's Rust starts: after any BOM and shebang line.
pub fn start_of_code(text: &str) -> usize {
    let code = text.strip_prefix('\u{feff}').unwrap_or(text);
    let is_shebang = (code.strip_prefix("#!")).is_some_and(|it| !it.trim_start().starts_with('['));
    let shebang = is_shebang.then(|| code.find('\n').map_or(code.len(), |end| end + 1));
    text.len() - code.len() + shebang.unwrap_or(0)
}

/// Comments and doc comments are left out. `None` for text that the next stage will refuse.
pub fn lex(text: &str) -> Option<Vec<Token<'_>>> {
    let start = start_of_code(text);
    let mut tokens: Vec<Token> = Vec::new();
    // The siblings of each open group, which is the last of them.
    let mut enclosing = Vec::new();
    let mut is_joint = false;
    for lexeme in lexer::lex(&text[start..]).ok()? {
        let range = start + lexeme.bytes.start..start + lexeme.bytes.end;
        let was_joint = std::mem::replace(&mut is_joint, lexeme.joint);
        if let Some(last) = tokens.last_mut().filter(|_| was_joint)
            && OPERATORS.contains(&&text[last.range.start..range.end])
        {
            last.range.end = range.end;
            last.text = &text[last.range.clone()];
            continue;
        }
        let kind = match lexeme.kind {
            None => continue,
            Some(sources::Kind::Close) => {
                let children = std::mem::replace(&mut tokens, enclosing.pop()?);
                let group = tokens.last_mut()?;
                (group.children, group.range.end) = (children, range.end);
                continue;
            }
            Some(sources::Kind::Open) if enclosing.len() == limits::NESTING => return None,
            Some(sources::Kind::Open) => Kind::Group,
            Some(sources::Kind::Ident) => Kind::Word,
            Some(sources::Kind::Lifetime) => Kind::Lifetime,
            Some(sources::Kind::Literal) => Kind::Literal,
            Some(_) => Kind::Punctuation,
        };
        tokens.push(Token {
            kind,
            text: &text[range.clone()],
            range,
            children: Vec::new(),
        });
        if kind == Kind::Group {
            enclosing.push(std::mem::take(&mut tokens));
        }
    }
    enclosing.is_empty().then_some(tokens)
}

/// A token among its siblings.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub siblings: &'a [Token<'a>],
    pub index: usize,
    /// The group that holds the siblings.
    pub parent: Option<&'a Place<'a>>,
}

impl<'a> Place<'a> {
    pub fn token(&self) -> &'a Token<'a> {
        &self.siblings[self.index]
    }

    pub fn get(&self, offset: isize) -> Option<&'a Token<'a>> {
        self.siblings.get(self.index.checked_add_signed(offset)?)
    }

    /// The text of a sibling, or nothing past either end.
    pub fn text(&self, offset: isize) -> &'a str {
        self.get(offset).map_or("", |token| token.text)
    }

    pub fn kind(&self, offset: isize) -> Option<Kind> {
        self.get(offset).map(|token| token.kind)
    }

    pub fn following(&self) -> &'a [Token<'a>] {
        &self.siblings[self.index + 1..]
    }

    /// The following siblings before the first of `ends`.
    pub fn until(&self, ends: &[&str]) -> &'a [Token<'a>] {
        before(self.following(), ends)
    }

    /// The groups around the token, innermost first.
    pub fn ancestors(&self) -> impl Iterator<Item = &'a Place<'a>> + use<'a> {
        std::iter::successors(self.parent, |place| place.parent)
    }

    /// If the token is the arguments of a macro, its name.
    pub fn called_macro(&self) -> Option<&'a str> {
        (self.text(-1) == "!" && self.kind(-2) == Some(Kind::Word)).then(|| self.text(-2))
    }

    /// Whether the token is the rules of a `macro_rules!`.
    pub fn is_macro_definition(&self) -> bool {
        let name = if self.text(-2) == "$" { -2 } else { -1 };
        self.text(name - 1) == "!" && self.text(name - 2) == "macro_rules"
    }

    /// Whether the token is what a rule of a `macro_rules!` expands to.
    pub fn is_rule_body(&self) -> bool {
        self.text(-1) == "=>"
            && self.kind(0) == Some(Kind::Group)
            && self.parent.is_some_and(Place::is_macro_definition)
    }

    pub fn is_in_macro_definition(&self) -> bool {
        self.ancestors().any(Place::is_macro_definition)
    }

    pub fn is_in_import(&self) -> bool {
        let follows_use = |place: &Place| {
            let statement = place.siblings[..place.index].iter().rev();
            statement
                .take_while(|it| !matches!(it.text, ";" | "<"))
                .any(|it| it.text == "use")
        };
        follows_use(self) || self.ancestors().any(follows_use)
    }

    /// The offset of the token before the path that ends here.
    pub fn before_path(&self) -> isize {
        let mut offset = -1;
        while self.text(offset) == "::" {
            let is_segment = self.kind(offset - 1) == Some(Kind::Word)
                && !matches!(
                    self.text(offset - 1),
                    "mut" | "const" | "dyn" | "impl" | "for"
                );
            offset -= if is_segment { 2 } else { 1 };
        }
        offset - isize::from(self.text(offset) == "$")
    }
}

pub fn before<'a>(tokens: &'a [Token<'a>], ends: &[&str]) -> &'a [Token<'a>] {
    let end = tokens.iter().position(|token| ends.contains(&token.text));
    &tokens[..end.unwrap_or(tokens.len())]
}

/// Visits every token, each group before its children.
pub fn walk<'a>(tokens: &'a [Token<'a>], visit: &mut impl FnMut(&Place)) {
    fn descend(siblings: &[Token], parent: Option<&Place>, visit: &mut impl FnMut(&Place)) {
        for (index, token) in siblings.iter().enumerate() {
            let place = Place {
                siblings,
                index,
                parent,
            };
            visit(&place);
            descend(&token.children, Some(&place), visit);
        }
    }
    descend(tokens, None, visit);
}

pub fn any(tokens: &[Token], test: &impl Fn(&Token) -> bool) -> bool {
    tokens
        .iter()
        .any(|token| test(token) || any(&token.children, test))
}

/// Splits at the commas outside angle brackets. Among expressions, most `<` are comparisons.
pub fn split_at_commas<'a>(tokens: &'a [Token<'a>], are_types: bool) -> Vec<&'a [Token<'a>]> {
    let mut parts = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    for (index, token) in tokens.iter().enumerate() {
        let opens = || are_types || depth > 0 || index == start || tokens[index - 1].text == "::";
        match token.text {
            "<" if opens() => depth += 1,
            ">" => depth = depth.saturating_sub(1),
            "," if depth == 0 => {
                parts.push(&tokens[start..index]);
                start = index + 1;
            }
            _ => {}
        }
    }
    parts.extend(Some(&tokens[start..]).filter(|last| !last.is_empty()));
    parts
}

/// Every run of name characters, in comments and strings too. It is far cheaper than lexing.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.filter(|word| !word.is_empty())
}
