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

/// `slug` without the words that do not fit in `limit` letters. Only a word that is longer than
/// that, as a sentence in Chinese is, is cut.
pub fn shortened(slug: &str, limit: usize) -> &str {
    let Some((end, _)) = slug.char_indices().nth(limit) else {
        return slug;
    };
    let start = slug[..end].rfind('-').map_or(0, |at| at + 1);
    let word = slug[start..].split('-').next().unwrap_or_default();
    let is_cut = start + word.len() > end && word.chars().count() <= limit;
    slug[..if is_cut { start } else { end }].trim_end_matches('-')
}

const SEPARATORS: [char; 4] = ['-', '_', '/', ' '];

/// `name`, and what is left of it after each separator.
pub fn endings(name: &str) -> impl Iterator<Item = &str> {
    let starts = name.match_indices(SEPARATORS).map(|(at, _)| at + 1);
    starts.chain([0]).map(|start| &name[start..])
}

fn plain(text: &str) -> String {
    text.to_lowercase().replace(SEPARATORS, "")
}

/// Whether `typed` is the last words of `name`, in any case and with any separators or none.
pub fn is_ending(typed: &str, name: &str) -> bool {
    let typed = plain(typed);
    endings(name).any(|ending| plain(ending) == typed)
}

/// Whether `typed` names the contest in `name`, as `abc340` does in `atcoder-abc340-a`, and `1900` in `1900a`.
pub fn is_contest_of(typed: &str, name: &str) -> bool {
    name.char_indices().any(|(at, _)| {
        let (contest, rest) = name.split_at(at);
        let problem = rest.trim_start_matches(SEPARATORS);
        let follows_number =
            contest.ends_with(char::is_numeric) && problem.starts_with(char::is_alphabetic);
        let is_label = problem != rest && problem.trim_end_matches(char::is_numeric).len() <= 1;
        (follows_number || is_label) && is_ending(typed, contest)
    })
}

/// The few names that `typed` may be a slip for, the likeliest first.
pub fn closest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    const LEAST_LIKENESS: f64 = 0.6;
    let typed = plain(typed);
    let likeness = |name: &str| {
        let to_ending = |it| strsim::normalized_damerau_levenshtein(&typed, &plain(it));
        let is_part = typed.len() > 2 && plain(name).contains(&typed);
        let least = if is_part { LEAST_LIKENESS } else { 0.0 };
        endings(name).map(to_ending).fold(least, f64::max)
    };
    let mut ranked: Vec<_> = names.map(|name| (likeness(name), name)).collect();
    ranked.retain(|it| it.0 >= LEAST_LIKENESS);
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(3).map(|it| it.1).collect()
}

pub fn is_in_domain(host: &str, domain: &str) -> bool {
    format!(".{}", host.to_lowercase()).ends_with(&format!(".{domain}"))
}
