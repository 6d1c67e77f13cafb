//! `surefoot [SCENE]`.

use super::{output, run};
use crate::WELCOME;
use crate::controllers::Roster;
use anyhow::Result;
use std::path::Path;
use surefoot_scenes::{Document, SceneError};

/// Opens the window or, where there can be none, prints the comparison.
pub(super) fn execute(source: Option<&Path>, roster: Roster) -> Result<()> {
    let path = source.unwrap_or(Path::new(WELCOME));
    let document = match super::import::open_document(path) {
        Ok(document) => document,
        Err(error) if rescue_in_window(path, &error, roster) => return Ok(()),
        Err(error) => return Err(error.into()),
    };
    let Err(reason) = open_window(&document, roster) else { return Ok(()) };
    output::notice(format_args!("No window: {reason}. Here is the comparison as a table."));
    run::print_comparison(document.scene(), roster)
}

#[cfg(feature = "gui")]
fn open_window(document: &Document, roster: Roster) -> Result<()> {
    crate::window::launch(document.clone(), roster)
}

/// Lets the user override a level's failed import. Returns whether there was a window to do so in.
#[cfg(feature = "gui")]
fn rescue_in_window(level: &Path, error: &SceneError, roster: Roster) -> bool {
    use crate::window::{can_rescue, launch_to_rescue};
    can_rescue(level, error)
        && Document::open(WELCOME).is_ok_and(|behind| launch_to_rescue(behind, level, error, roster).is_ok())
}

#[cfg(not(feature = "gui"))]
fn rescue_in_window(_: &Path, _: &SceneError, _: Roster) -> bool {
    false
}

#[cfg(not(feature = "gui"))]
fn open_window(_: &Document, _: Roster) -> Result<()> {
    anyhow::bail!("this build has no `gui` feature, so it uses no display")
}
