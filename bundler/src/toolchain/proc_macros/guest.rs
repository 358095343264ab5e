// This is no module of ladder: it is appended to a copy of a procedural macro crate's root, of any
// edition, together with a function `__ladder_call` that finds that crate's macros by name.

extern crate proc_macro as __ladder_proc_macro;

/// Takes `INDEX "NAME" (ARGUMENTS) (INPUT)` and writes the transcript of that call to a file.
#[proc_macro]
pub fn __ladder_run(call: __ladder_proc_macro::TokenStream) -> __ladder_proc_macro::TokenStream {
    __ladder_guest::run(call);
    __ladder_proc_macro::TokenStream::new()
}

mod __ladder_guest {
    use super::__ladder_proc_macro::{Delimiter, Spacing, Span, TokenStream, TokenTree};
    use std::{env, fs, panic, path};

    pub fn run(call: TokenStream) {
        let parts: Vec<TokenTree> = call.into_iter().collect();
        let content = |index: usize| match parts[index] {
            TokenTree::Group(ref group) => group.stream(),
            _ => TokenStream::new(),
        };
        let name = parts[1].to_string();
        let expand = || super::__ladder_call(name.trim_matches('"'), content(2), content(3));
        let transcript = match panic::catch_unwind(panic::AssertUnwindSafe(expand)) {
            Ok(output) => {
                let mut transcript = Transcript {
                    text: "tokens\n".to_owned(),
                    caller: describe(parts[0].span()).0,
                    hygienic: describe(Span::mixed_site()).0,
                };
                transcript.add_all(output);
                transcript.text
            }
            Err(payload) => {
                let text = payload.downcast_ref::<String>().map(|it| &it[..]);
                let text = text.or(payload.downcast_ref::<&str>().cloned());
                format!("panic\n{}", text.unwrap_or("it panicked"))
            }
        };
        let folder = path::PathBuf::from(env::var_os("LADDER_TRANSCRIPTS").unwrap());
        fs::write(folder.join(parts[0].to_string()), transcript).unwrap();
    }

    /// A span's hygiene context and first byte, which only its `#0 bytes(10..12)` form shows.
    fn describe(span: Span) -> (String, usize) {
        let text = format!("{:?}", span);
        let mut numbers = text
            .split(|it: char| !it.is_ascii_digit())
            .filter(|it| !it.is_empty());
        let context = numbers.next().unwrap_or("").to_owned();
        (
            context,
            numbers.next().and_then(|it| it.parse().ok()).unwrap_or(0),
        )
    }

    struct Transcript {
        text: String,
        caller: String,
        hygienic: String,
    }

    impl Transcript {
        fn add(&mut self, token: &str, span: Span, is_joint: bool) {
            let (context, start) = describe(span);
            let origin = if context == self.caller {
                "caller"
            } else if context == self.hygienic {
                "hygienic"
            } else {
                "macro"
            };
            self.text += &format!(
                "{} {} {} {}\n{}",
                origin,
                is_joint,
                start,
                token.len(),
                token
            );
        }

        fn add_all(&mut self, stream: TokenStream) {
            for tree in stream {
                match tree {
                    TokenTree::Group(group) => {
                        let brackets = match group.delimiter() {
                            Delimiter::Parenthesis => "()",
                            Delimiter::Bracket => "[]",
                            Delimiter::Brace => "{}",
                            Delimiter::None => {
                                self.add_all(group.stream());
                                continue;
                            }
                        };
                        self.add(&brackets[..1], group.span_open(), false);
                        self.add_all(group.stream());
                        self.add(&brackets[1..], group.span_close(), false);
                    }
                    TokenTree::Punct(punct) => self.add(
                        &punct.to_string(),
                        punct.span(),
                        punct.spacing() == Spacing::Joint,
                    ),
                    other => self.add(&other.to_string(), other.span(), false),
                }
            }
        }
    }
}
