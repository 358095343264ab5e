//! Edition 2024 wants `unsafe` on extern blocks and on attributes that the linker acts on.
//! Compilers from before it know neither form.

use super::super::code::Code;
use super::super::draft::TextEdit;
use crate::bundle::sources::{Kind, Tokens};

const ATTRIBUTES: [&str; 3] = ["no_mangle", "export_name", "link_section"];

pub fn mark(code: &Code, at: usize) -> Vec<TextEdit> {
    let is_block = extern_block(code, at).is_some() && code.before(at, 1) != "unsafe";
    let is_attribute = ATTRIBUTES.contains(&code.text(at)) && starts_attribute(code, at);
    if !is_block && !is_attribute || code.matcher_of(at).is_some() {
        return Vec::new();
    }
    let start = code.start(at);
    match is_block {
        true => vec![TextEdit::insert(start, "unsafe ")],
        false => vec![
            TextEdit::insert(start, "unsafe("),
            TextEdit::insert(code.bytes(&code.until(at, &[","])).end, ")"),
        ],
    }
}

pub fn unmark(code: &Code, at: usize) -> Vec<TextEdit> {
    if code.text(at) != "unsafe" {
        return Vec::new();
    }
    let remove = |range| TextEdit::replace(range, "");
    let is_plain = |open| {
        !code
            .inside(open)
            .any(|it| matches!(code.text(it), "safe" | "unsafe" | "$"))
    };
    if extern_block(code, at + 1).is_some_and(is_plain) {
        vec![remove(code.start(at)..code.start(at + 1))]
    } else if starts_attribute(code, at) && ATTRIBUTES.contains(&code.text(at + 2)) {
        let close = code.closing(at + 1);
        [at..at + 2, close..close + 1]
            .map(|it| remove(code.bytes(&it)))
            .into()
    } else {
        Vec::new()
    }
}

/// The brace of the extern block that starts at `at`.
fn extern_block(code: &Code, at: usize) -> Option<usize> {
    let abi = match (code.kind(at + 1), code.text(at + 1)) {
        (Some(Kind::Literal), _) => 1,
        (_, "$") => 2,
        _ => 0,
    };
    Some(at + 1 + abi).filter(|&open| code.text(at) == "extern" && code.text(open) == "{")
}

fn starts_attribute(code: &Code, at: usize) -> bool {
    code.parent(at).is_some_and(|open| {
        let is_list = code.text(open) == "[" && code.before(open, 1) == "#"
            || code.before(open, 1) == "cfg_attr";
        is_list && (at == open + 1 || code.before(at, 1) == ",")
    })
}
