//! Tokens travel to a procedural macro and back as text, and lose their origins on the way.

use crate::pipeline::collect::attributes::Meta;
use crate::pipeline::sources::{Kind, Token, Tokens};
use rustc_hash::FxHashMap;

/// Stands for `$crate`, which no text can spell; the crate's index follows.
const DOLLAR_CRATE: &str = "__ladder_crate_";

pub fn print(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        match token.kind {
            Kind::DollarCrate(krate) => text += &format!("{DOLLAR_CRATE}{krate}"),
            _ => text += token.text,
        }
        if !token.joint {
            text.push(' ');
        }
    }
    text
}

pub fn attributes<'a>(tokens: &[Token], metas: impl Iterator<Item = &'a Meta>) -> String {
    let spell = |meta: &Meta| {
        let (open, close) = meta.brackets(false);
        format!("{open}{}{close}\n", print(&tokens[meta.span.clone()]))
    };
    metas.map(spell).collect()
}

/// Gives the parts of `output` that were copied from `input` their tokens back, and with them
/// their layout, comments, hygiene and line numbers.
pub fn restore(output: &mut [Token], input: &[Token], own_mark: u32) {
    for token in output.iter_mut() {
        if let Some(krate) = token
            .text
            .strip_prefix(DOLLAR_CRATE)
            .and_then(|index| index.parse().ok())
        {
            (token.kind, token.text) = (Kind::DollarCrate(krate), "$crate");
        } else if token.kind == Kind::Ident && token.mark != own_mark {
            let mut same = input.iter().filter(|original| original.text == token.text);
            token.mark = same.next().map_or(token.mark, |original| original.mark);
        }
    }
    let shape = |tokens: &[Token], open: usize| {
        let group = &tokens[open..tokens.tree_end(open)];
        let texts: Vec<(&str, bool)> = group
            .iter()
            .map(|token| (token.text, token.joint))
            .collect();
        (group.len() > 2).then(|| crate::cache::key(&texts))?.into()
    };
    let mut groups: FxHashMap<Option<u128>, usize> = FxHashMap::default();
    for open in (0..input.len())
        .rev()
        .filter(|&at| input[at].kind == Kind::Open)
    {
        groups.insert(shape(input, open), open);
    }
    groups.remove(&None);
    let mut at = 0;
    while at < output.len() {
        let original = (output[at].kind == Kind::Open)
            .then(|| groups.get(&shape(output, at)))
            .flatten();
        let Some(&original) = original else {
            at += 1;
            continue;
        };
        let (group, lead) = (&input[original..input.tree_end(original)], output[at].lead);
        output[at..at + group.len()].copy_from_slice(group);
        output[at].lead = lead;
        at += group.len();
    }
}
