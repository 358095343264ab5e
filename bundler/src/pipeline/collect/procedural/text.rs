//! Tokens travel to a procedural macro and back as text, and lose their origins on the way.

use crate::pipeline::collect::attributes::Meta;
use crate::pipeline::collect::built_in::is_standard;
use crate::pipeline::expand::macro_rules::make_explicit;
use crate::pipeline::sources::lexer::lex;
use crate::pipeline::sources::token::pair_brackets;
use crate::pipeline::sources::{Fragment, Kind, Sources, Token, Tokens};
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

/// With no space where none was typed, which a macro can tell by printing its input.
pub fn print_as_typed(sources: &Sources, tokens: &[Token]) -> String {
    let is_plain = |it: &Token| it.lead == it.origin && !it.is_invisible() && !it.is_doc;
    let touch = |left: &Token, right: &Token| {
        is_plain(left)
            && is_plain(right)
            && left.origin.0 + 1 == right.origin.0
            && sources.gap(right.origin).is_empty()
    };
    let mut typed = tokens.to_vec();
    for (token, next) in typed.iter_mut().zip(tokens.iter().skip(1)) {
        token.joint |= touch(token, next);
    }
    print(&typed)
}

/// Which of `tokens` starts at each offset of `text`, whose end was printed from their end.
pub fn positions_by_offset(text: &str, tokens: &[Token]) -> FxHashMap<usize, usize> {
    let printed = (0..tokens.len())
        .rev()
        .filter(|&at| !tokens[at].text.is_empty());
    let pairs = lex(text).unwrap_or_default().into_iter().rev().zip(printed);
    let same = pairs.filter(|(lexeme, at)| text[lexeme.bytes.clone()] == *tokens[*at].text);
    same.map(|(lexeme, at)| (lexeme.bytes.start, at)).collect()
}

/// Puts the invisible brackets back round each expression that came through whole, so that the next
/// macro sees one fragment. `copied` holds each output token's position in `input`.
pub fn regroup(output: &[Token], copied: &[Option<usize>], input: &[Token]) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(output.len());
    let mut at = 0;
    while at < output.len() {
        let is_expression = |&open: &usize| {
            matches!(
                input[open].kind,
                Kind::FragmentOpen(Fragment::Expr | Fragment::Expr2021)
            ) && input[open].text.is_empty()
        };
        let open = copied[at].and_then(|first| {
            (0..first)
                .rev()
                .take_while(|&it| input[it].text.is_empty())
                .find(is_expression)
        });
        let group = open.map_or(0..0, |open| open..input.tree_end(open));
        let printed: Vec<Option<usize>> = group
            .clone()
            .filter(|&it| !input[it].text.is_empty())
            .map(Some)
            .collect();
        if !printed.is_empty()
            && copied[at..].starts_with(&printed)
            && !is_in_standard_call(output, at)
        {
            tokens.extend(&input[group]);
            at += printed.len();
        } else {
            tokens.push(output[at]);
            at += 1;
        }
    }
    pair_brackets(&mut tokens);
    make_explicit(tokens)
}

/// `println!` and its kin take expressions either way, and so do the macros that stand in for them.
fn is_in_standard_call(tokens: &[Token], at: usize) -> bool {
    let encloses = |&open: &usize| tokens.opens_macro_input(open) && tokens.tree_end(open) > at;
    (0..at)
        .rev()
        .find(encloses)
        .is_some_and(|open| is_standard(tokens.before(open, 2)))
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
pub fn restore(output: &mut [Token], input: &[Token]) {
    for token in output.iter_mut() {
        token.mark = input.first().map_or(0, |it| it.mark);
        if let Some(krate) = token
            .text
            .strip_prefix(DOLLAR_CRATE)
            .and_then(|index| index.parse().ok())
        {
            (token.kind, token.text) = (Kind::DollarCrate(krate), "$crate");
        } else if token.kind == Kind::Ident {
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
        (group.len() > 2)
            .then(|| crate::toolchain::cache::key(&texts))?
            .into()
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
