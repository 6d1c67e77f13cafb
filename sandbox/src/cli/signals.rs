//! Ctrl-C, and a request to terminate.

use crate::controllers::guest::end_all_programs;
use anyhow::{Context, Result};
use std::sync::OnceLock;

/// The exit code that a shell gives to a command that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

static WINDING_UP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// From now on a signal ends the command, but only after its programs, and between two writes of a file.
pub(super) fn catch() -> Result<()> {
    let handler = || match WINDING_UP.get() {
        Some(wind_up) => wind_up(),
        None => {
            end_all_programs();
            let _no_more_writes = super::output::writing();
            std::process::exit(INTERRUPTED)
        }
    };
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}

/// From now on a signal calls `wind_up`, and the command ends by itself.
pub(super) fn on_signal(wind_up: impl Fn() + Send + Sync + 'static) {
    WINDING_UP.get_or_init(|| Box::new(wind_up));
}
