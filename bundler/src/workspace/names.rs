//! Turns titles into names, and matches what users type against names.

/// The runs of kept letters in lower case, joined by hyphens.
pub fn slug(text: &str, is_kept: impl Fn(char) -> bool) -> String {
    let words: Vec<_> = text
        .split(|letter| !is_kept(letter))
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-").to_lowercase()
}

/// A problem's place in its contest: the `C1` of `C1. Coins`, or the `A` of `A - Coins`.
pub fn label(title: &str) -> Option<&str> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let rest = title.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric());
    let label = &title[..title.len() - rest.len()];
    let is_set_off = rest.trim_start().strip_prefix(['.', ':', '-', ')']);
    let is_set_off = is_set_off.is_some_and(|rest| rest.starts_with(' ')) || rest.is_empty();
    (is_set_off && (1..=3).contains(&label.len())).then_some(label)
}

/// `name`, and what is left of it after each hyphen.
pub fn endings(name: &str) -> impl Iterator<Item = &str> {
    let starts = name.match_indices('-').map(|(at, _)| at + 1);
    starts.chain([0]).map(|start| &name[start..])
}

/// Whether `typed` is the last words of `name`, in any case and with or without the hyphens.
pub fn is_ending(typed: &str, name: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace('-', "");
    endings(name).any(|ending| plain(ending) == plain(typed))
}
