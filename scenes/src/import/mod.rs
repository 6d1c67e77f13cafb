//! Tiled maps and LDtk projects as scenes.
//!
//! ```text
//! tiled, ldtk        guess                   build
//! file ──────▶ Plan ──────▶ a choice for ─────▶ solids and a spawn
//!                           each item  ╰─────▶ Report
//! ```
//!
//! The readers know their format and decide nothing. The guess knows no format.

mod art;
mod build;
mod guess;
mod index;
mod ldtk;
mod number;
mod overrides;
mod plan;
mod reading;
mod report;
mod tiled;

pub use art::{Art, Room, Sprite};
pub use overrides::{Overrides, Treatment};
pub use report::{Report, Row};

use crate::file::Version;
use crate::{Files, Level2d, SceneError, file};
use reading::{Reading, Source};
use std::path::Path;

/// The endings of the files that hold levels.
const ENDINGS: &[&str] = &["tmx", "tmj", "json", "world", "ldtk", "ldtkl"];

/// What a level gives a scene.
pub(crate) struct ImportedLevel {
    pub name: String,
    pub level: Level2d,
    pub report: Report,
}

/// Whether `text` is for the importer. No TOML starts like XML or JSON.
pub(crate) fn is_level(path: &Path, text: &str) -> bool {
    let ending = path.extension().unwrap_or_default();
    let is_marked_up = text.trim_start_matches('\u{feff}').trim_start().starts_with(['<', '{']);
    (is_marked_up && !ending.eq_ignore_ascii_case("toml"))
        || ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// Imports `text`, the file at `path`. Each other file that it looks for is added to `versions`.
pub(crate) fn import(
    path: &Path,
    text: &str,
    overrides: &Overrides,
    files: &dyn Files,
    versions: &mut Vec<Version>,
) -> Result<ImportedLevel, SceneError> {
    let text = file::normalized(text);
    let source = Source { path, text: &text };
    let mut reading = Reading::new(path, files, versions);
    let level = overrides.level.as_deref();
    let plan = match ldtk::kind_of(source)? {
        Some(kind) => ldtk::read(source, kind, level, &mut reading)?,
        None if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("world")) => {
            tiled::read_world(source, level, &mut reading)?
        }
        None if level.is_some() => return Err(source.refuse("a Tiled map is one level", "leave out --level")),
        None => tiled::read(source, &mut reading)?,
    };
    let guess = guess::guess(&plan, overrides);
    let art = std::mem::take(&mut reading.art);
    let mut report = Report { art, ..Report::new(&plan, &guess, reading.into_warnings()) };
    let level = build::level(&plan, &guess.choices, overrides.merge, &mut report)
        .map_err(|refusal| source.refuse(refusal.cause, refusal.fix))?;
    let name = overrides
        .level
        .clone()
        .unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
    Ok(ImportedLevel { name, level, report })
}
