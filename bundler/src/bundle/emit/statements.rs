//! Where compact text ends its lines: a statement, a field or a match arm on each.

/// A list that grows past this many bytes goes on in the next line.
const LONG_LINE: usize = 120;

#[derive(Default)]
pub struct Statements {
    /// For each open bracket, whether it is a brace.
    braces: Vec<bool>,
}

/// The place between two tokens.
pub struct Between<'a> {
    pub previous: &'a str,
    pub next: &'a str,
    /// The author ended a line here.
    pub was_line_end: bool,
    /// The bytes on the line so far.
    pub column: usize,
}

impl Statements {
    pub fn advance(&mut self, token: &str) {
        match token {
            "{" | "(" | "[" => self.braces.push(token == "{"),
            "}" | ")" | "]" => drop(self.braces.pop()),
            _ => {}
        }
    }

    pub fn ends_line(&self, place: &Between) -> bool {
        let is_in_block = self.braces.last().copied().unwrap_or(true);
        match (place.previous, place.next) {
            (",", _) if place.column > LONG_LINE => true,
            (_, ")" | "]" | "." | "?" | "," | ";") => false,
            ("}", "}") => false,
            (";", "}") => place.was_line_end,
            (";", _) => is_in_block || place.was_line_end,
            ("{" | "}", _) | (_, "}") => place.was_line_end,
            (",", _) => is_in_block && place.was_line_end,
            _ => false,
        }
    }
}
