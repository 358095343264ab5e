//! Turns the tokens that the guest wrote out back into text.

use super::calls::{Output, Provenance};
use std::collections::BTreeMap;
use std::ops::Range;

struct Token<'a> {
    text: &'a str,
    is_generated: bool,
    is_hygienic: bool,
    is_joint: bool,
    /// Where it stands in the driver, if the macro passed it on unchanged.
    source: Option<usize>,
}

/// `input` is the call's in `driver`. The error is the macro's panic message.
pub fn read(transcript: &str, driver: &str, input: Range<usize>) -> Option<Result<Output, String>> {
    let (outcome, mut rest) = transcript.split_once('\n')?;
    if outcome == "panic" {
        return Some(Err(rest.to_owned()));
    }
    let mut text = String::new();
    let (mut generated, mut provenance) = (Vec::new(), BTreeMap::new());
    let mut previous = None;
    while !rest.is_empty() {
        let token = next_token(&mut rest, driver)?;
        if let Some(previous) = &previous {
            text += typed_gap(previous, &token, driver)
                .unwrap_or_else(|| usual_gap(&text, previous, &token));
        }
        generated.extend(token.is_generated.then_some(text.len()));
        let is_name = token
            .text
            .starts_with(|it: char| it.is_alphabetic() || it == '_')
            && !token.text.contains(['"', '\'']);
        let copied = token
            .source
            .filter(|at| input.contains(at))
            .map(|at| Provenance::Input(at - input.start));
        if let Some(origin) =
            copied.or((token.is_hygienic && is_name).then_some(Provenance::Hygienic))
        {
            // A label starts at its quote.
            let start = text.len() - usize::from(previous.is_some_and(|it| it.text == "'"));
            provenance.insert(start, origin);
        }
        text += token.text;
        previous = Some(token);
    }
    Some(Ok(Output {
        text,
        provenance,
        generated,
    }))
}

fn next_token<'a>(rest: &mut &'a str, driver: &str) -> Option<Token<'a>> {
    let (header, body) = rest.split_once('\n')?;
    let [origin, is_joint, start, length] = header.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let text;
    (text, *rest) = body.split_at_checked(length.parse().ok()?)?;
    let is_unchanged = |&start: &usize| {
        origin == "caller" && driver.get(start..).is_some_and(|it| it.starts_with(text))
    };
    Some(Token {
        text,
        is_generated: origin != "caller",
        is_hygienic: origin == "hygienic",
        is_joint: is_joint == "true",
        source: start.parse().ok().filter(is_unchanged),
    })
}

/// Between tokens that were neighbours in the input, the author's own spaces and comments stay.
fn typed_gap<'a>(left: &Token, right: &Token, driver: &'a str) -> Option<&'a str> {
    let gap = driver.get(left.source? + left.text.len()..right.source?)?;
    let is_comment = |line: &str| line.starts_with("//") && !line[2..].starts_with(['/', '!']);
    let (whole_lines, indent) = gap.rsplit_once('\n').unwrap_or(("", gap));
    let mut lines = whole_lines.lines().map(str::trim);
    (indent.trim().is_empty() && lines.all(|line| line.is_empty() || is_comment(line)))
        .then_some(gap)
}

fn usual_gap(written: &str, left: &Token, right: &Token) -> &'static str {
    let is_name = |token: &Token| {
        token
            .text
            .starts_with(|it: char| it.is_alphabetic() || it == '_')
    };
    // Glued together, these two would start a comment.
    let is_comment = left.text == "/" && right.text.starts_with(['/', '*']);
    let is_tight = left.is_joint && !is_comment
        || matches!(left.text, "(" | "[" | "$")
        || written.ends_with("::") && is_name(right)
        || right.text == ":" && is_name(left)
        || matches!(right.text, ")" | "]" | "," | ";")
        || matches!(right.text, "(" | "[") && (is_name(left) || matches!(left.text, "!" | "#"))
        || right.text == "." && !right.is_joint && (is_name(left) || left.text == ")")
        || left.text == "." && is_name(right)
        || right.text == "!" && !right.is_joint && is_name(left);
    if is_tight { "" } else { " " }
}
