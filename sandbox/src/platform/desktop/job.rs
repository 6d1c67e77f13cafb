//! Work that would stall a frame, on a thread of its own.

use crate::slices;
use std::pin::pin;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Between frames that only show a job's progress.
pub(crate) const BUSY_INTERVAL: Duration = Duration::from_millis(100);

/// A result that is on its way. Dropping it ends the work after the present slice.
pub(crate) struct Job<T> {
    result: Receiver<T>,
    thread: JoinHandle<()>,
    /// It hangs up when the job is dropped.
    _wanted: mpsc::Sender<()>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        Self::in_pool(None, work)
    }

    /// For work that fans out over threads. It leaves a core to the window.
    pub fn search(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        let threads = (rayon::current_num_threads() - 1).max(1);
        Self::in_pool(rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok(), work)
    }

    fn in_pool(pool: Option<rayon::ThreadPool>, work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        let ((sender, result), (_wanted, is_wanted)) = (mpsc::channel(), mpsc::channel());
        let run = move || {
            let mut work = pin!(work());
            while is_wanted.try_recv() == Err(TryRecvError::Empty) {
                if let Some(value) = slices::advance(work.as_mut()) {
                    return drop(sender.send(value));
                }
            }
        };
        let thread = thread::spawn(move || match pool {
            Some(pool) => pool.install(run),
            None => run(),
        });
        Self { result, thread, _wanted }
    }

    /// Takes the result of the job in `slot`, if it comes within `patience`, and empties the slot.
    /// A panic of the work goes on here.
    pub fn finish(slot: &mut Option<Self>, patience: Duration) -> Option<T> {
        let value = match slot.as_mut()?.result.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => return None,
            ended => ended.ok(),
        };
        slot.take()?.thread.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_job_stops() {
        let (alive, until_stopped) = mpsc::channel::<()>();
        drop(Job::start(async move || {
            while alive.send(()).is_ok() {
                slices::pause().await;
            }
        }));
        while until_stopped.recv().is_ok() {}
    }
}
