//! Where results and errors go. Unlike `println!`, none of this panics on a closed pipe.

use anyhow::{Context, Result};
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Prints a line of results. A reader that has left, as `head` does, is no error: the command
/// still writes its files and gives its exit code.
pub(super) fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{}", printable(&text.to_string())) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to stdout"),
    }
}

pub(super) fn print_json(value: &impl Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(value)?)
}

/// Prints a line on stderr.
pub(super) fn notice(text: impl Display) {
    // There is nowhere left to report that stderr is gone.
    let _ = writeln!(io::stderr().lock(), "{}", printable(&text.to_string()));
}

pub(super) fn error(error: &anyhow::Error) {
    notice(format_args!("error: {error:#}"));
}

/// While this is held, no other thread writes a file.
pub(super) fn writing() -> MutexGuard<'static, ()> {
    static WRITING: Mutex<()> = Mutex::new(());
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes a whole file, or leaves the old one.
pub(super) fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let _writing = writing();
    surefoot_scenes::write_atomically(path, contents)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// `text` without the codes that would steer a terminal, and that XML cannot hold.
pub(super) fn printable(text: &str) -> String {
    let is_code = |letter: char| letter.is_ascii_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace(|letter| letter != '\n' && is_code(letter), " ")
}
