//! `surefoot [SCENE]`.

use super::{output, run};
use anyhow::Result;
use std::path::Path;
use surefoot_scenes::Document;

/// The scene that opens when none is named.
const WELCOME: &str = "playground";

/// Opens the window or, where there can be none, prints the comparison.
pub(super) fn execute(source: Option<&Path>) -> Result<()> {
    let path = source.unwrap_or(Path::new(WELCOME));
    let document = match super::import::open_document(path) {
        Ok(document) => document,
        #[cfg(feature = "gui")]
        Err(error) if crate::window::can_rescue(path, &error) => {
            // With no window to override the import in, it is bad input like any other.
            return crate::window::launch_to_rescue(Document::open(WELCOME)?, path, &error)
                .or(Err(error.into()));
        }
        Err(error) => return Err(error.into()),
    };
    let Err(reason) = open_window(&document, source.is_some()) else { return Ok(()) };
    output::notice(format_args!("No window: {reason}. Here is the comparison as a table."));
    run::print_comparison(document.into_scene())
}

/// A scene that the user `named` plays its script; the welcome waits for their keys.
#[cfg(feature = "gui")]
fn open_window(document: &Document, named: bool) -> Result<()> {
    use crate::window::{Driver, launch};
    launch(document.clone(), if named { Driver::for_scene(document.scene()) } else { Driver::Hand })
}

#[cfg(not(feature = "gui"))]
fn open_window(_: &Document, _: bool) -> Result<()> {
    anyhow::bail!("this build has no `gui` feature, so it uses no display")
}
