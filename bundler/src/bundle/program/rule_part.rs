//! Leads from code in an expansion back to the part of the macro's rule that produced it.

use super::arenas::Program;
use crate::bundle::sources::{SourceId, Span, Token, Tokens};

/// A part of a dependency's macro rule, without which the rule is still well formed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RulePart {
    pub source: SourceId,
    pub span: Span,
}

impl RulePart {
    /// The rule part of the item or statement at `instance` in `expansion`, if it is written out whole.
    pub fn of(program: &Program, expansion: SourceId, instance: &Span) -> Option<Self> {
        let call = program[*program.callers.get(&expansion)?].invocation()?;
        let &[definition] = &call.definitions[..] else {
            return None;
        };
        let source = program[definition].source;
        let is_file = program.sources[source].end_of_file.is_some();
        if !is_file || instance.is_empty() || program.is_solution(program[definition].krate) {
            return None;
        }
        let (rules, output) = (
            program.sources.tokens(source),
            program.sources.tokens(expansion),
        );
        let position = |token: &Token| {
            // A file's tokens have consecutive origins, and a substituted token has a foreign lead.
            let at = token
                .origin
                .0
                .checked_sub(rules[0].origin.0)
                .filter(|_| token.lead == token.origin)?;
            Some(at as usize).filter(|&at| rules.text(at) == token.text)
        };
        let span = position(&output[instance.start])?..position(&output[instance.end - 1])? + 1;
        let mut bodies = program[definition]
            .as_macro()?
            .definition
            .iter()
            .flat_map(|it| &it.rules)
            .map(|rule| &rule.body);
        let body =
            bodies.find(|body| body.contains(&span.start) && body.contains(&(span.end - 1)))?;
        let is_balanced = rules
            .trees(span.clone())
            .all(|at| !rules[at].closes() && rules.tree_end(at) <= span.end);
        // What comes before must not be attributes that would pass to the next item.
        let follows_repetition = rules.before(span.start, 2) == ")"
            && matches!(rules.before(span.start, 1), "*" | "+" | "?");
        let follows_item = matches!(
            rules.before(span.start, if follows_repetition { 3 } else { 1 }),
            ";" | "{" | "}" | "("
        );
        let is_separable = is_balanced && !span.is_empty() && follows_item;
        (is_separable && repetitions_survive(rules, body.start, &span))
            .then_some(Self { source, span })
    }
}

/// A repetition needs a variable to repeat over. Those in the header of an impl outlive any of its
/// members, so a part inside a repetition must lie under a header that has all its variables.
fn repetitions_survive(rules: &[Token], body: usize, part: &Span) -> bool {
    let encloses = |&open: &usize| rules[open].opens() && rules.tree_end(open) > part.end;
    let brackets: Vec<usize> = (body..part.start).filter(encloses).collect();
    let variables = |span: Span| {
        span.filter(|&at| rules.text(at) == "$" && rules.is_word(at + 1))
            .map(|at| rules.text(at + 1))
    };
    match brackets
        .iter()
        .position(|&open| rules.before(open, 1) == "$")
        .map(|outermost| &brackets[outermost..])
    {
        None => true,
        Some(&[repetition, block]) if rules.text(block) == "{" => {
            let header = rules
                .trees(repetition + 1..block)
                .filter(|&at| matches!(rules.text(at), "{" | ";"))
                .last();
            let header = header.map_or(repetition + 1, |at| rules.tree_end(at))..block;
            variables(part.clone()).all(|name| variables(header.clone()).any(|it| it == name))
        }
        Some(_) => false,
    }
}
