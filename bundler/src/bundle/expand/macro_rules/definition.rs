//! A macro's rules, and the expansion of one call.

use super::matcher::{Matcher, Reliance};
use super::precedence::make_explicit;
use super::template::{Failure, Template};
use crate::bundle::sources::{Kind, Span, Token, Tokens};
use crate::toolchain::crate_graph::{CrateId, Edition};
use std::sync::Arc;

pub struct Definition {
    tokens: Arc<Vec<Token>>,
    pub rules: Vec<Rule>,
}

pub struct Rule {
    /// With its semicolon.
    pub span: Span,
    /// What stands between the transcriber's brackets.
    pub body: Span,
    matcher: Matcher,
    template: Template,
}

pub struct Expansion {
    pub rule: usize,
    pub tokens: Vec<Token>,
    pub reliance: Reliance,
}

impl Definition {
    /// Reads the rules in `tokens[rules]`; `None` if they are malformed.
    ///
    /// `crate_of` gives the crate in which a token was written, for `$crate`.
    pub fn parse(
        tokens: Arc<Vec<Token>>,
        rules: Span,
        edition: Edition,
        crate_of: &dyn Fn(&Token) -> CrateId,
    ) -> Option<Self> {
        let mut parsed: Vec<Rule> = Vec::new();
        let mut at = rules.start;
        while at < rules.end {
            let arrow = tokens.tree_end(at);
            let open = arrow + 2;
            let is_rule = tokens[at].kind == Kind::Open
                && (tokens.text(arrow), tokens.text(arrow + 1)) == ("=", ">")
                && tokens.get(open).is_some_and(Token::opens);
            if !is_rule {
                return None;
            }
            let matcher = Matcher::parse(&tokens, tokens.inside(at), edition)?;
            let body = tokens.inside(open);
            let template = Template::parse(&tokens, body.clone(), &matcher, crate_of)?;
            let end = body.end + 1 + usize::from(tokens.text(body.end + 1) == ";");
            parsed.push(Rule {
                span: at..end,
                body,
                matcher,
                template,
            });
            at = end;
        }
        Some(Self {
            tokens,
            rules: parsed,
        })
    }

    /// `mark` must differ from that of every other expansion.
    pub fn expand(&self, input: &[Token], mark: u32) -> Result<Expansion, Failure> {
        let mut reliance = Reliance::default();
        for (index, rule) in self.rules.iter().enumerate() {
            if let Some(bindings) = rule.matcher.run(input, &mut reliance) {
                let tokens = rule
                    .template
                    .transcribe(&self.tokens, input, &bindings, mark)?;
                let tokens = make_explicit(tokens);
                return Ok(Expansion {
                    rule: index,
                    tokens,
                    reliance,
                });
            }
        }
        Err(Failure::NoRuleMatches)
    }
}
