//! Work that would stall a frame.
//!
//! Where there are threads, a job has one of its own. Where there are none, as in a browser, each
//! look at its result does some of its slices instead.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// A result that is on its way. Dropping it ends the work after the present slice.
pub(crate) struct Job<T>(Worker<T>);

enum Worker<T> {
    /// `_wanted` hangs up when the job is dropped.
    Thread {
        result: Receiver<T>,
        thread: JoinHandle<()>,
        _wanted: mpsc::Sender<()>,
    },
    Frames(Box<dyn FnMut() -> Option<T> + Send>),
}

impl<T: Send + 'static> Job<T> {
    /// Work that cannot be cut up.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let mut work = Some(work);
        Self::in_slices(move || work.take().map(|work| work()))
    }

    /// Calls `slice` until it gives the result.
    pub fn in_slices(mut slice: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        if cfg!(target_family = "wasm") {
            return Self(Worker::Frames(Box::new(slice)));
        }
        let ((sender, result), (_wanted, is_wanted)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            while is_wanted.try_recv() == Err(TryRecvError::Empty) {
                if let Some(value) = slice() {
                    return drop(sender.send(value));
                }
            }
        });
        Self(Worker::Thread { result, thread, _wanted })
    }

    /// Takes the result of the job in `slot`, if it comes within `patience`, and empties the slot.
    /// A panic of the work goes on here.
    pub fn finish(slot: &mut Option<Self>, patience: Duration) -> Option<T> {
        let value = match &mut slot.as_mut()?.0 {
            Worker::Frames(slice) => Some(slice()?),
            Worker::Thread { result, .. } => match result.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => return None,
                ended => ended.ok(),
            },
        };
        if let Worker::Thread { thread, .. } = slot.take()?.0
            && let Err(cause) = thread.join()
        {
            std::panic::resume_unwind(cause);
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting_to_three() -> impl FnMut() -> Option<u32> {
        let mut counts = 1..;
        move || counts.next().filter(|&count| count == 3)
    }

    #[test]
    fn a_job_ends_with_threads_or_without() {
        let mut slot = Some(Job::in_slices(counting_to_three()));
        assert_eq!(Job::finish(&mut slot, Duration::MAX), Some(3));
        slot = Some(Job(Worker::Frames(Box::new(counting_to_three()))));
        assert_eq!([(); 3].map(|()| Job::finish(&mut slot, Duration::ZERO)), [None, None, Some(3)]);
        assert!(slot.is_none());
    }

    #[test]
    fn a_dropped_job_stops() {
        let (alive, until_stopped) = mpsc::channel::<()>();
        drop(Job::in_slices(move || alive.send(()).err().map(drop).filter(|()| false)));
        while until_stopped.recv().is_ok() {}
    }
}
