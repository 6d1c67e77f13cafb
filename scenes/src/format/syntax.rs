//! Text to a TOML document in a format that this release knows.

use super::value_type::{ValueType, Whole};
use crate::error::{Problem, parser_message};
use crate::limits;
use toml::de::DeTable;

/// The format that is read and written.
pub(super) const FORMAT: u32 = 1;
pub(super) const DIMENSIONS: Whole = Whole(2..=3);

/// A damaged text of more bytes than this gets its first syntax error only: it may have millions.
const LONGEST_RECOVERED: usize = 1 << 20;

pub(super) fn parse(text: &str) -> Result<DeTable<'_>, Vec<Problem>> {
    require_few_marks(text)?;
    let (document, errors) = match DeTable::parse(text) {
        Ok(document) => (document, Vec::new()),
        Err(first) if text.len() > LONGEST_RECOVERED => return Err(vec![problem(text, &first)]),
        Err(_) => DeTable::parse_recoverable(text),
    };
    let document = document.into_inner();
    if let Some(newer) = newer_format(&document) {
        return Err(vec![newer]);
    }
    if !errors.is_empty() {
        return Err(real_problems(text, errors));
    }
    wrong_dimensions(&document).map_or(Ok(document), |wrong| Err(vec![wrong]))
}

/// Parsing takes many times a text's size in memory, so its values are counted roughly first.
fn require_few_marks(text: &str) -> Result<(), Vec<Problem>> {
    let mut marks =
        text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b',' | b'=' | b'[' | b'{' | b'\n'));
    let Some((at, _)) = marks.nth(limits::MARKS) else { return Ok(()) };
    let cause =
        format!("the file is over the limit of {} lines, keys, lists and list entries", limits::MARKS);
    Err(vec![Problem::new(at..at, cause, "draw cells as `tiles`, or split the level into several scenes")])
}

/// A newer file's keys would all look like mistakes, so only its number is reported.
fn newer_format(document: &DeTable<'_>) -> Option<Problem> {
    let node = document.get("format")?;
    let format = Whole(FORMAT + 1..=u32::MAX).read(node).ok()?;
    let cause = format!("this scene is in format {format}, and this Surefoot reads format {FORMAT}");
    Some(Problem::new(node.span(), cause, "open it with a newer Surefoot"))
}

/// Nearly every key depends on `dimensions`, so a wrong one is reported alone too.
fn wrong_dimensions(document: &DeTable<'_>) -> Option<Problem> {
    let node = document.get("dimensions")?;
    match DIMENSIONS.read(node) {
        Ok(3) if cfg!(not(feature = "3d")) => {
            Some(Problem::new(node.span(), "this scene is 3D", "turn on the feature `3d` of surefoot-scenes"))
        }
        Ok(_) => None,
        Err(wrong) => Some(Problem { cause: format!("`dimensions` {}", wrong.cause), ..wrong }),
    }
}

/// The first error of each line, up to one that may come of a missing bracket or quote. The parser
/// misreads all that follows such an error.
fn real_problems(text: &str, mut errors: Vec<toml::de::Error>) -> Vec<Problem> {
    errors.sort_by_key(start);
    let mut previous = None;
    errors.retain(|error| {
        let between = previous.replace(start(error)).and_then(|previous| text.get(previous..start(error)));
        between.is_none_or(|between| between.contains('\n'))
    });
    let may_span_lines = |error: &toml::de::Error| {
        let line = line_of(text, error);
        ["[", "{", "'''", "\"\"\""].iter().any(|opener| line.contains(opener)) || DeTable::parse(line).is_ok()
    };
    let real = errors.split_inclusive(may_span_lines).next().unwrap_or_default();
    real.iter().map(|error| problem(text, error)).collect()
}

fn start(error: &toml::de::Error) -> usize {
    error.span().unwrap_or_default().start
}

fn line_of<'a>(text: &'a str, error: &toml::de::Error) -> &'a str {
    let above = text[..text.floor_char_boundary(start(error))].rfind('\n').map_or(0, |end| end + 1);
    text[above..].lines().next().unwrap_or_default()
}

/// The cause is the parser's own message. The fix is chosen from the line at fault.
fn problem(text: &str, error: &toml::de::Error) -> Problem {
    let span = error.span().unwrap_or_default();
    let fix = match line_of(text, error) {
        line if line.contains('\\') => "put text that has a backslash, such as tiles, between ''' and '''",
        line if line.len() <= LONGEST_RECOVERED && DeTable::parse(line).is_ok() => {
            "look above for an open bracket or quote, or for the same key; a list's entries are [[name]]"
        }
        _ => "write `key = value`, with text in quotes, and lists in [ ] with commas",
    };
    let fix = text.get(span.clone()).and_then(retype_lookalike).unwrap_or(fix.to_owned());
    Problem::new(span, format!("not valid TOML: {}", parser_message(error.message())), fix)
}

/// Text pasted from a page or a word processor has spaces, quotes and signs that only look like TOML's.
fn retype_lookalike(marked: &str) -> Option<String> {
    let odd = marked.chars().find(|letter| !letter.is_ascii() && !letter.is_alphanumeric())?;
    Some(format!("retype `{odd}` (U+{:04X}) as a plain space, quote or sign", u32::from(odd)))
}
