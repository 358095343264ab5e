//! Tokens travel to a procedural macro and back as text, and lose their origins on the way.

use crate::bundle::expand::macro_rules::make_explicit;
use crate::bundle::sources::lexer::lex;
use crate::bundle::sources::token::pair_brackets;
use crate::bundle::sources::{Fragment, Kind, Name, Sources, Token, Tokens};
use crate::bundle::syntax::standard::takes_code;
use crate::toolchain::proc_macros::{Output, Provenance};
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

/// Gives `tokens`, which were lexed from `output`, the origins, marks and grouping that they had in
/// `input`, the tokens that `printed` ends with. The macro's hygienic names get `own_mark`.
pub fn reunite(
    mut tokens: Vec<Token>,
    output: &Output,
    (input, printed): (&[Token], &str),
    own_mark: u32,
    sources: &Sources,
) -> Vec<Token> {
    let start = |token: &Token| sources.spelling(token.origin).start as usize;
    let offsets: Vec<usize> = tokens.iter().map(start).collect();
    restore(&mut tokens, input);
    let positions = positions_by_offset(printed, input);
    let mut copied: Vec<Option<usize>> = vec![None; tokens.len()];
    for (at, offset) in offsets.iter().enumerate() {
        match output.provenance.get(offset) {
            Some(Provenance::Hygienic) => tokens[at].mark = own_mark,
            Some(Provenance::Input(start)) => copied[at] = positions.get(start).copied(),
            None => {}
        }
        tokens[at].mark = copied[at].map_or(tokens[at].mark, |it| input[it].mark);
    }
    regroup(&tokens, &copied, input)
}

/// Which of `tokens` starts at each offset of `text`, whose end was printed from their end.
fn positions_by_offset(text: &str, tokens: &[Token]) -> FxHashMap<usize, usize> {
    let printed = (0..tokens.len())
        .rev()
        .filter(|&at| !tokens[at].text.is_empty());
    let pairs = lex(text).unwrap_or_default().into_iter().rev().zip(printed);
    let same = pairs.filter(|(lexeme, at)| text[lexeme.bytes.clone()] == *tokens[*at].text);
    same.map(|(lexeme, at)| (lexeme.bytes.start, at)).collect()
}

/// Puts the invisible brackets back round each expression that came through whole, so that the next
/// macro sees one fragment. `copied` holds each output token's position in `input`.
fn regroup(output: &[Token], copied: &[Option<usize>], input: &[Token]) -> Vec<Token> {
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
        .is_some_and(|open| takes_code(tokens.before(open, 2)))
}

/// Gives the parts of `output` that were copied from `input` their tokens back, and with them
/// their layout, comments, hygiene and line numbers.
fn restore(output: &mut [Token], input: &[Token]) {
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
    let opens = (0..input.len()).filter(|&at| input[at].kind == Kind::Open);
    // Only groups of one length and start can be equal, which spares most comparisons.
    let mut groups: FxHashMap<(u32, Name), Vec<usize>> = FxHashMap::default();
    for open in opens.filter(|&at| input[at].width > 1) {
        let outline = (input[open].width, input[open + 1].text);
        groups.entry(outline).or_default().push(open);
    }
    let mut at = 0;
    while at < output.len() {
        let is_same = |&&open: &&usize| {
            let mut pairs = input[open..input.tree_end(open)].iter().zip(&output[at..]);
            pairs.all(|(old, new)| (old.text, old.joint) == (new.text, new.joint))
        };
        let similar = groups.get(&(output[at].width, output.text(at + 1)));
        let Some(&original) = similar.into_iter().flatten().find(is_same) else {
            at += 1;
            continue;
        };
        let (group, lead) = (&input[original..input.tree_end(original)], output[at].lead);
        output[at..at + group.len()].copy_from_slice(group);
        output[at].lead = lead;
        at += group.len();
    }
}
