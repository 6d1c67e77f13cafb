//! Finds what a misspelt name was meant to be.

/// Names that share less than this fraction of their letters are different words.
const ALIKE: f64 = 0.5;
/// No name of ours is this many characters long, so the rest of a word is not compared.
const LONGEST_NAME: usize = 64;
/// More names than this are only counted in a message.
const MOST_LISTED: usize = 40;

fn likeness(word: &str, name: &str) -> f64 {
    let word = word.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
    let is_part = word.len().min(name.len()) > 2 && (name.contains(&word) || word.contains(name));
    let shared = strsim::normalized_damerau_levenshtein(&word, name);
    // As `hz` is for `hertz`.
    let is_short_for = name.chars().eq(word.chars().next().into_iter().chain(word.chars().last()));
    if is_part || is_short_for { ALIKE + shared * (1.0 - ALIKE) } else { shared }
}

/// The one of `names` that is most like `word`, however little.
pub(crate) fn nearest<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    names.iter().rev().copied().max_by(|a, b| likeness(word, a).total_cmp(&likeness(word, b)))
}

/// The one of `names` that `word` is likely a misspelling of.
pub(crate) fn meant<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    nearest(word, names).filter(|name| likeness(word, name) >= ALIKE)
}

/// What to tell someone who wrote `word` where one of `names` belongs.
pub(crate) fn suggest(word: &str, names: &[&str]) -> String {
    if let Some(name) = meant(word, names) {
        return format!("did you mean `{name}`?");
    }
    let nearest = nearest(word, names).unwrap_or_default();
    format!("the nearest is `{nearest}`; use one of {}", names.join(", "))
}

/// `names` in a message that asks to pick one.
pub(crate) fn list(names: &[&str]) -> String {
    let (listed, rest) = names.split_at(names.len().min(MOST_LISTED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    format!("`{}`{more}", listed.join("`, `"))
}
