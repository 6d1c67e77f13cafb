//! Ctrl-C, and a request to terminate.

use crate::controllers::guest::end_all_programs;
use anyhow::{Context, Result};
use std::sync::OnceLock;

/// A command that winds up by itself gets this many signals to do so. The next one ends it.
const PATIENCE: usize = 2;

static WINDING_UP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// From now on a signal calls `wind_up`, and the command ends by itself.
pub(super) fn on_signal(wind_up: impl Fn() + Send + Sync + 'static) {
    WINDING_UP.get_or_init(|| Box::new(wind_up));
}

/// Deals with a signal that `earlier` ones came before. `end` is called after the programs, and between two writes of a file.
fn handle(earlier: usize, end: impl FnOnce()) {
    match WINDING_UP.get().filter(|_| earlier < PATIENCE) {
        Some(wind_up) => wind_up(),
        None => {
            let _no_more_writes = super::output::writing();
            end_all_programs();
            end();
        }
    }
}

/// From now on a signal leaves no program and no draft of a file behind.
#[cfg(unix)]
pub(super) fn catch() -> Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM]).context("cannot catch Ctrl-C")?;
    std::thread::spawn(move || {
        for (earlier, signal) in signals.forever().enumerate() {
            handle(earlier, || _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn catch() -> Result<()> {
    const INTERRUPTED: i32 = 130;
    let mut earlier = 0..;
    let handler = move || handle(earlier.next().unwrap_or_default(), || std::process::exit(INTERRUPTED));
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}
