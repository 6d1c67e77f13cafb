//! Shows that long work is going on: as a bar on a terminal, and as a line every few seconds anywhere else.

use super::output;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

const REDRAW: Duration = Duration::from_millis(100);
/// Work that is over sooner shows nothing.
const QUIET: Duration = Duration::from_secs(1);
const FIRST_LINE: Duration = Duration::from_secs(3);
const LINE_EVERY: Duration = Duration::from_secs(10);

/// How far some work has got.
pub(super) struct Reading {
    pub ticks: u64,
    /// Words to follow that.
    pub news: String,
}

impl From<u64> for Reading {
    fn from(ticks: u64) -> Self {
        Self { ticks, news: String::new() }
    }
}

/// Does `work`, which takes at most `total` ticks. With a total of 0, only its time is shown.
pub(super) fn watch<T>(
    name: &str,
    total: u64,
    read: impl Fn() -> Reading + Send,
    work: impl FnOnce() -> T,
) -> T {
    let template = if total == 0 {
        "{prefix} {spinner} {elapsed}"
    } else {
        "{prefix} {wide_bar} {human_pos} ticks{msg}, {eta} left"
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total).with_style(style).with_prefix(output::printable(name));
    let (start, (done, until_done)) = (Instant::now(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut next_line = FIRST_LINE;
            while until_done.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                let (Reading { ticks, news }, elapsed) = (read(), start.elapsed());
                if bar.is_hidden() && elapsed > next_line {
                    next_line += LINE_EVERY;
                    let count =
                        if total == 0 { String::new() } else { format!("{ticks} of {total} ticks{news}, ") };
                    output::notice(format_args!("{name}: {count}{} s", elapsed.as_secs()));
                } else if elapsed > QUIET {
                    bar.set_position(ticks);
                    bar.set_message(news);
                }
            }
            bar.finish_and_clear();
        });
        let _done = done;
        work()
    })
}
