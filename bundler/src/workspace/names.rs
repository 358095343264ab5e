//! Turns titles into names for folders and Cargo targets.

/// The runs of kept letters in lower case, joined by hyphens.
pub fn slug(text: &str, is_kept: impl Fn(char) -> bool) -> String {
    let words: Vec<_> = text
        .split(|letter| !is_kept(letter))
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-").to_lowercase()
}

/// `name`, `name-2`, `name-3` and so on.
pub fn first_free(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|name| is_free(name))
        .unwrap_or_default()
}
