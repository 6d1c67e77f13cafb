//! Work that would stall a frame. A page has one thread, so each frame does some of its slices.

use crate::slices;
use std::pin::Pin;
use std::time::Duration;
use web_time::Instant;

/// A job gets on only while frames come.
pub(crate) const BUSY_INTERVAL: Duration = Duration::ZERO;
/// What a job gets of a frame, at least.
const SHARE: Duration = Duration::from_millis(12);

/// A result that is on its way. Dropping it ends the work.
pub(crate) struct Job<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T: 'static> Job<T> {
    pub fn start(work: impl AsyncFnOnce() -> T + 'static) -> Self {
        Self(Box::pin(work()))
    }

    pub fn search(work: impl AsyncFnOnce() -> T + 'static) -> Self {
        Self::start(work)
    }

    /// Works on the job in `slot` for `patience`. If that ends it, takes its result and empties the slot.
    pub fn finish(slot: &mut Option<Self>, patience: Duration) -> Option<T> {
        let (Self(work), start) = (slot.as_mut()?, Instant::now());
        let turns = std::iter::repeat(()).take_while(|()| start.elapsed() < patience.max(SHARE));
        turns.filter_map(|()| slices::advance(work.as_mut())).next().inspect(|_| *slot = None)
    }
}
