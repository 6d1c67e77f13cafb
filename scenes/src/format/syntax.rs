//! Text to a TOML document in a format that this release knows.

use super::form::{Form, Whole};
use crate::error::{Problem, excerpt};
use toml::de::DeTable;

/// The format that is read and written.
pub(super) const FORMAT: u32 = 1;

/// A damaged text of more bytes than this gets its first syntax error only: it may have millions.
const LONGEST_RECOVERED: usize = 1 << 20;

pub(super) fn parse(text: &str) -> Result<DeTable<'_>, Vec<Problem>> {
    let (document, errors) = match DeTable::parse(text) {
        Ok(document) => (document, Vec::new()),
        Err(first) if text.len() > LONGEST_RECOVERED => return Err(vec![problem(&first)]),
        Err(_) => DeTable::parse_recoverable(text),
    };
    let document = document.into_inner();
    if let Some(newer) = newer_format(&document) {
        return Err(vec![newer]);
    }
    if errors.is_empty() { Ok(document) } else { Err(first_of_each_run(text, &errors)) }
}

/// A newer file's keys would all look like mistakes, so only its number is reported.
fn newer_format(document: &DeTable<'_>) -> Option<Problem> {
    let node = document.get("format")?;
    let format = Whole(FORMAT + 1..=u32::MAX).read(node).ok()?;
    let cause = format!("this scene is in format {format}, and this Surefoot reads format {FORMAT}");
    Some(Problem::new(node.span(), cause, "open it with a newer Surefoot"))
}

/// One missing bracket upsets every line until the parser finds its feet, so of errors with no
/// sound line between them only the first is real.
fn first_of_each_run(text: &str, errors: &[toml::de::Error]) -> Vec<Problem> {
    let mut problems: Vec<_> = errors.iter().map(problem).collect();
    problems.sort_by_key(|problem| problem.span.start);
    let mut previous = None;
    problems.retain(|problem| {
        let start = problem.span.start;
        let between = previous.replace(start).and_then(|previous| text.get(previous..start));
        between.is_none_or(|between| between.split('\n').filter(|line| !line.trim().is_empty()).count() > 2)
    });
    problems
}

fn problem(error: &toml::de::Error) -> Problem {
    let (cause, fix) = match error.message().split_once(", expected ") {
        Some((cause, _)) if cause.contains("escape") => {
            (cause, "put text that has a backslash, such as tiles, between ''' and '''".to_owned())
        }
        Some((cause, expected)) => (cause, format!("TOML expects {expected} here")),
        None if error.message().contains("duplicate") => {
            (error.message(), "remove one of the two, or write a list's entries as [[name]]".to_owned())
        }
        None => (error.message(), "write `key = value`, with text in quotes and lists in [ ]".to_owned()),
    };
    Problem::new(error.span().unwrap_or_default(), format!("not valid TOML: {}", excerpt(cause)), fix)
}
