//! Reads a text file in the encodings that editors save: UTF-8 and UTF-16, marked or not.

use crate::error::Problem;
use crate::{Files, SceneError};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use std::io;
use std::path::Path;

/// `text` as bytes. `encoding_rs` reads UTF-16 but does not write it.
pub(crate) fn encode(text: &str, encoding: &Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

/// The text of the file at `path`, with its byte order mark and its own line ends.
pub(crate) fn read_text(path: &Path, files: &dyn Files) -> Result<(String, &'static Encoding), SceneError> {
    let bytes = files.read(path).map_err(|error| {
        let fix = match error.kind() {
            io::ErrorKind::FileTooLarge => "split the level into several files",
            _ => "give the path of a file that you may read",
        };
        SceneError::of_file(path, format!("cannot be read: {error}"), fix)
    })?;
    // UTF-16 with no mark shows by the zero byte in its first letter.
    let unmarked = match bytes[..] {
        [1..0x80, 0, ..] => UTF_16LE,
        [0, 1..0x80, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let encoding = Encoding::for_bom(&bytes).map_or(unmarked, |(marked, _)| marked);
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes);
    if is_damaged {
        let text = normalized(&text);
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let problem =
            Problem::new(at..at, format!("the text here is not {}", encoding.name()), "save it as UTF-8");
        return Err(SceneError::in_text(path, &text, vec![problem]));
    }
    Ok((text.into_owned(), encoding))
}

/// `text` with no byte order mark, and each line ending in a line feed alone.
pub(crate) fn normalized(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// The [`normalized`] `text`, given the byte order mark and the most common line end of `model`.
pub(crate) fn with_line_ends_of(model: &str, text: &str) -> String {
    let body = model.trim_start_matches('\u{feff}');
    let line_end = match body.matches('\n').count() {
        0 if body.contains('\r') => "\r",
        lines if 2 * body.matches("\r\n").count() > lines => "\r\n",
        _ => "\n",
    };
    [&model[..model.len() - body.len()], &text.replace('\n', line_end)].concat()
}
