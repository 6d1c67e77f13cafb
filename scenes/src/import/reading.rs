//! What the readers share: the files of one import, its limits and its warnings.

use super::Art;
use super::plan::Item;
use crate::error::{Problem, parser_message};
use crate::file::{self, Version};
use crate::{Files, SceneError, limits};
use serde::de::DeserializeOwned;
use serde_json::error::Category;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub(super) const SAVE_AGAIN: &str = "open it in its editor and save it again";
const SPLIT: &str = "split the level into several files";

/// A file and its text.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn refuse(self, cause: impl Into<String>, fix: impl Into<String>) -> SceneError {
        SceneError::of_file(self.path, cause, fix)
    }

    /// An error at this byte, if that is known.
    pub fn refuse_at(self, at: Option<usize>, cause: impl Into<String>, fix: &str) -> SceneError {
        match at {
            Some(at) => SceneError::in_text(self.path, self.text, vec![Problem::new(at..at, cause, fix)]),
            None => self.refuse(cause, fix),
        }
    }

    pub fn is_xml(self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    /// Reads it as JSON that should hold `what`.
    pub fn json<T: DeserializeOwned>(self, what: &str) -> Result<T, SceneError> {
        serde_json::from_str(self.text).map_err(|error| {
            let above: usize =
                self.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let message = parser_message(&error.to_string());
            let cause = match error.classify() {
                Category::Eof if self.text.trim().is_empty() => "the file is empty".to_owned(),
                Category::Eof => "the file ends too soon, as if half written".to_owned(),
                Category::Data => format!("cannot be read as {what}: {message}"),
                _ => format!("not valid JSON: {message}"),
            };
            self.refuse_at(Some(above + error.column().saturating_sub(1)), cause, SAVE_AGAIN)
        })
    }
}

/// The state of one import while its files are read.
pub(super) struct Reading<'a> {
    level: &'a Path,
    pub files: &'a dyn Files,
    versions: &'a mut Vec<Version>,
    pub art: Art,
    images: BTreeMap<PathBuf, Option<usize>>,
    sought: BTreeSet<PathBuf>,
    warnings: BTreeSet<String>,
    bytes: usize,
    cells: u64,
    weight: usize,
}

impl<'a> Reading<'a> {
    pub fn new(level: &'a Path, files: &'a dyn Files, versions: &'a mut Vec<Version>) -> Self {
        Self {
            level,
            files,
            versions,
            art: Art::default(),
            images: BTreeMap::new(),
            sought: BTreeSet::new(),
            warnings: BTreeSet::new(),
            bytes: 0,
            cells: 0,
            weight: 0,
        }
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.insert(warning);
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.warnings.into_iter().collect()
    }

    /// The path and the text of the file that `from` calls `name`. A level that has been copied
    /// out of its project often has its other files right beside it, so that is tried next.
    pub fn open(&mut self, from: &Path, name: &str) -> Result<Option<(PathBuf, String)>, SceneError> {
        let name = PathBuf::from(name.replace('\\', "/"));
        let beside = from.with_file_name(name.file_name().unwrap_or_default());
        for path in [from.with_file_name("").join(&name), beside] {
            if self.sought.insert(path.clone()) {
                self.versions.push(Version::of(&path, self.files));
            }
            if self.files.is_file(&path) {
                let (text, _) = file::read_text(&path, self.files)?;
                self.bytes += text.len();
                let limit = format!("its other files are over the limit of {} MB", limits::FILE_BYTES >> 20);
                self.require(self.bytes as u64 <= limits::FILE_BYTES, limit)?;
                return Ok(Some((path, file::normalized(&text).into_owned())));
            }
        }
        Ok(None)
    }

    /// The place among the art's images of the one that `from` calls `name`, if it is there.
    pub fn image(&mut self, from: &Path, name: &str) -> Option<usize> {
        *self.images.entry(from.with_file_name("").join(name.replace('\\', "/"))).or_insert_with_key(|path| {
            let mut places = [path.clone(), from.with_file_name(path.file_name()?)].into_iter();
            let found = places.find(|place| {
                self.versions.push(Version::of(place, self.files));
                self.files.is_file(place)
            })?;
            self.art.images.push(self.files.absolute(&found));
            Some(self.art.images.len() - 1)
        })
    }

    /// Counts a grid before it is unpacked.
    pub fn count_grid(&mut self, width: u32, height: u32) -> Result<(), SceneError> {
        self.cells = self.cells.saturating_add(u64::from(width) * u64::from(height));
        let limit = format_args!(
            "its layers are over the limit of {} cells, counting empty ones",
            limits::LEVEL_CELLS
        );
        self.require(self.cells <= limits::LEVEL_CELLS, limit)
    }

    /// Counts filled cells, points or labels before they are stored.
    pub fn count(&mut self, weight: usize) -> Result<(), SceneError> {
        self.weight += weight;
        let limit =
            format_args!("it is over the limit of {} tiles, points and properties", limits::LEVEL_CONTENT);
        self.require(self.weight <= limits::LEVEL_CONTENT, limit)
    }

    pub fn counted(&mut self, item: Item) -> Result<Item, SceneError> {
        self.count(item.weight()).map(|()| item)
    }

    fn require(&self, holds: bool, cause: impl ToString) -> Result<(), SceneError> {
        if holds { Ok(()) } else { Err(SceneError::of_file(self.level, cause.to_string(), SPLIT)) }
    }
}
