//! Reads a text file in the encodings that editors save: UTF-8 and UTF-16, marked or not.

use crate::error::Problem;
use crate::{SceneError, limits};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const SAVE_AS_UTF8: &str = "save it as UTF-8";

/// How a text is turned into bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.as_bytes().to_vec(),
            Self::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text of the file at `path`, with its byte order mark and its own line ends.
pub(crate) fn read_text(path: &Path) -> Result<(String, Encoding), SceneError> {
    let bytes = read_bytes(path).map_err(|error| {
        let fix = match error.kind() {
            io::ErrorKind::FileTooLarge => "split the level into several files",
            _ => "give the path of a file that you may read",
        };
        SceneError::of_file(path, format!("cannot be read: {error}"), fix)
    })?;
    Ok(match bytes[..] {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err(SceneError::of_file(path, "the file is in UTF-32", SAVE_AS_UTF8));
        }
        [0xFF, 0xFE, ..] | [1..0x80, 0, ..] => {
            (from_utf16(path, &bytes, u16::from_le_bytes)?, Encoding::Utf16Little)
        }
        [0xFE, 0xFF, ..] | [0, 1..0x80, ..] => {
            (from_utf16(path, &bytes, u16::from_be_bytes)?, Encoding::Utf16Big)
        }
        _ => (from_utf8(path, bytes)?, Encoding::Utf8),
    })
}

/// `text` with no byte order mark, and each line ending in a line feed alone.
pub(crate) fn normalized(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// The [`normalized`] `text`, given the byte order mark and the line ends of `model`.
pub(crate) fn with_line_ends_of(model: &str, text: &str) -> String {
    let body = model.trim_start_matches('\u{feff}');
    let separator = if body.contains('\n') || !body.contains('\r') { '\n' } else { '\r' };
    let old: Vec<&str> = body.split_inclusive(separator).collect();
    let new: Vec<&str> = text.split_inclusive('\n').collect();
    let usual = match old.iter().filter(|line| line.ends_with("\r\n")).count() {
        _ if separator == '\r' => "\r",
        crlf if 2 * crlf > body.matches('\n').count() => "\r\n",
        _ => "\n",
    };
    // A file may mix its line ends, so the lines before and after the change are copied.
    let same = |(old, new): &(&&str, &&str)| normalized(old) == **new;
    let head = old.iter().zip(&new).take_while(same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
    let middle = new[head..new.len() - tail].concat().replace('\n', usual);
    [&model[..model.len() - body.len()], &old[..head].concat(), &middle, &old[old.len() - tail..].concat()]
        .concat()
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
