//! Work that would stall a frame, done on a thread of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// A result that is on its way. Dropping it abandons the result, but does not stop the work.
pub(super) struct Job<T> {
    result: Receiver<T>,
    thread: JoinHandle<()>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        Self { result, thread: thread::spawn(move || drop(sender.send(work()))) }
    }

    /// Takes the result of the job in `slot`, if it comes within `patience`, and empties the slot.
    /// A panic of the work goes on here.
    pub fn finish(slot: &mut Option<Self>, patience: Duration) -> Option<T> {
        let outcome = slot.as_ref()?.result.recv_timeout(patience);
        if matches!(outcome, Err(RecvTimeoutError::Timeout)) {
            return None;
        }
        if let Err(cause) = slot.take()?.thread.join() {
            std::panic::resume_unwind(cause);
        }
        outcome.ok()
    }
}
