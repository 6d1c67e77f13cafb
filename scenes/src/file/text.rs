//! Reads a text file in the encodings that editors save: UTF-8 and UTF-16, marked or not.

use crate::error::Problem;
use crate::{SceneError, limits};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const SAVE_AS_UTF8: &str = "save it as UTF-8";

/// The text of the file at `path`.
pub(crate) fn read_text(path: &Path) -> Result<String, SceneError> {
    let bytes = read_bytes(path).map_err(|error| {
        let fix = match error.kind() {
            io::ErrorKind::FileTooLarge => "split the level into several files",
            _ => "give the path of a file that you may read",
        };
        SceneError::of_file(path, format!("cannot be read: {error}"), fix)
    })?;
    match bytes[..] {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err(SceneError::of_file(path, "the file is in UTF-32", SAVE_AS_UTF8))
        }
        [0xFF, 0xFE, ..] | [1..0x80, 0, ..] => from_utf16(path, &bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..0x80, ..] => from_utf16(path, &bytes, u16::from_be_bytes),
        _ => from_utf8(path, bytes),
    }
}

/// `text` with no byte order mark, and each line ending in a line feed alone.
pub(crate) fn normalized(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// The bytes of the file at `path`, unless it is over the size limit.
pub(crate) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let within_limit = |size: u64| {
        let cause = format!("it is over the limit of {} MB", limits::FILE_BYTES >> 20);
        (size <= limits::FILE_BYTES).then_some(()).ok_or(io::Error::new(io::ErrorKind::FileTooLarge, cause))
    };
    let file = File::open(path)?;
    within_limit(file.metadata()?.len())?;
    // A pipe has no size until it has been read.
    let mut bytes = Vec::new();
    within_limit(file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

fn from_utf8(path: &Path, bytes: Vec<u8>) -> Result<String, SceneError> {
    String::from_utf8(bytes).map_err(|error| {
        let readable = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let end = readable.len();
        let problem = Problem::new(end..end, "the text from here on is not UTF-8 or UTF-16", SAVE_AS_UTF8);
        SceneError::in_text(path, &readable, vec![problem])
    })
}

fn from_utf16(path: &Path, bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, SceneError> {
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let damaged = || SceneError::of_file(path, "the file starts as UTF-16 but is damaged", SAVE_AS_UTF8);
    text.ok().filter(|_| odd.is_empty()).ok_or_else(damaged)
}
