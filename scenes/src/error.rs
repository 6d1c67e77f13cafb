//! What is wrong with a file, told by file, line, cause and fix.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// More problems than this are counted but not shown: the first ones would scroll away.
const MOST_SHOWN: usize = 30;
/// How many characters of a line are shown on each side of a problem.
const CONTEXT: usize = 50;
/// How many characters of a parser's message are shown. It may quote a whole value.
const LONGEST_MESSAGE: usize = 160;

/// One mistake in a text.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    /// The bytes at fault.
    pub span: Range<usize>,
    pub cause: String,
    pub fix: String,
}

impl Problem {
    pub fn new(span: Range<usize>, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { span, cause: cause.into(), fix: fix.into() }
    }
}

/// Why a file is not a scene. It displays each problem with its line, its cause and a fix.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneError {
    path: PathBuf,
    reports: Vec<Report>,
    unshown: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct Report {
    place: Option<Place>,
    cause: String,
    fix: String,
}

/// A position in a file, counted from 1, and the part of its line around it.
#[derive(Clone, Debug, PartialEq)]
struct Place {
    line: usize,
    column: usize,
    snippet: String,
}

impl SceneError {
    /// A problem with the file as a whole.
    pub(crate) fn of_file(path: &Path, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        let report = Report { place: None, cause: cause.into(), fix: fix.into() };
        Self { path: path.to_owned(), reports: vec![report], unshown: 0 }
    }

    /// The `problems` of `text`, in the order of the file.
    pub(crate) fn in_text(path: &Path, text: &str, mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| problem.span.start);
        let unshown = problems.len().saturating_sub(MOST_SHOWN);
        let report = |Problem { span, cause, fix }| Report { place: Some(Place::of(text, span)), cause, fix };
        let reports = problems.into_iter().take(MOST_SHOWN).map(report).collect();
        Self { path: path.to_owned(), reports, unshown }
    }

    /// The first problem with its place, and its fix, for another file's error to quote.
    pub(crate) fn summary(&self) -> (String, String) {
        let headline = self.to_string().lines().next().unwrap_or_default().to_owned();
        (headline, self.reports.first().map(|report| report.fix.clone()).unwrap_or_default())
    }

    /// The line of each problem that has one, counted from 1.
    #[doc(hidden)]
    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.reports.iter().filter_map(|report| Some(report.place.as_ref()?.line))
    }
}

impl Place {
    fn of(text: &str, span: Range<usize>) -> Self {
        let (above, rest) = text.split_at(text.floor_char_boundary(span.start));
        let before = above.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at(rest.floor_char_boundary(span.len()));
        let (line, column) = (above.matches('\n').count() + 1, before.chars().count() + 1);
        // The renderer is given only an excerpt, since one line may be the whole file.
        let backwards: String = before.chars().rev().take(CONTEXT + 1).collect();
        let (before, marked) = (String::from_iter(excerpt(&backwards).chars().rev()), excerpt(marked));
        let snippet = Snippet::source(format!("{before}{marked}{}\n", excerpt(after)))
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len()));
        let snippet = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        Self { line, column, snippet }
    }
}

/// The start of text from a file, short and safe to print on one line.
pub(crate) fn excerpt(text: &str) -> String {
    printable(text, CONTEXT)
}

/// A parser's own message, safe to print on one line.
pub(crate) fn parser_message(message: &str) -> String {
    printable(message, LONGEST_MESSAGE)
}

fn printable(text: &str, longest: usize) -> String {
    let letters = text.chars().take(longest).map(|letter| if letter.is_control() { ' ' } else { letter });
    letters.chain(text.chars().nth(longest).map(|_| '…')).collect()
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        for (index, Report { place, cause, fix }) in self.reports.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n\n" })?;
            match place {
                Some(Place { line, column, snippet }) => {
                    writeln!(f, "{path}:{line}:{column}: {cause}\n{snippet}")?;
                }
                None => writeln!(f, "{path}: {cause}")?,
            }
            write!(f, "  fix: {fix}")?;
        }
        if self.unshown > 0 {
            write!(f, "\n\n{path}: at least {} more problems are not shown", self.unshown)?;
        }
        Ok(())
    }
}

impl std::error::Error for SceneError {}
