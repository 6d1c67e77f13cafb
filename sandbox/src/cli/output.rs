//! Where results and errors go. Unlike `println!`, none of this panics on a closed pipe.

use anyhow::{Context, Result};
use same_file::Handle;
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
    let escaped =
        |letter: char| if is_code(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.into() };
    let text = serde_json::to_string_pretty(value)?;
    print(if text.contains(is_code) { text.chars().map(escaped).collect() } else { text })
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

/// Whether `path` stands for something that the shell has opened for this command, such as `/dev/stdout`.
pub(super) fn is_open_stream(path: &Path) -> bool {
    let is_it = |stream: io::Result<Handle>| {
        stream.is_ok_and(|it| Handle::from_path(path).is_ok_and(|own| own == it))
    };
    let is_numbered = ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder));
    path.is_file() && (is_numbered || is_it(Handle::stdout()) || is_it(Handle::stderr()))
}

/// Writes a whole file, or leaves the old one. An open stream is added to, so that `>> log` keeps the log.
pub(super) fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let _writing = writing();
    let written = if !is_open_stream(path) {
        surefoot_scenes::write_atomically(path, contents)
    } else if Handle::from_path(path).ok() == Handle::stdout().ok() {
        io::stdout().write_all(contents.as_ref())
    } else {
        std::fs::File::options()
            .append(true)
            .open(path)
            .and_then(|mut file| file.write_all(contents.as_ref()))
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Whether `letter` would steer a terminal, or is one that XML cannot hold.
fn is_code(letter: char) -> bool {
    letter != '\n' && (letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'))
}

/// `text` with a space for each such code.
pub(super) fn printable(text: &str) -> String {
    text.replace(is_code, " ")
}
