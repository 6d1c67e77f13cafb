//! Long work that can be put down and taken up again, for a browser, which has one thread.
//!
//! Such work is `async`, and awaits [`pause`] every few milliseconds. It waits for nothing else, so
//! whoever runs it only polls: the window for a part of each frame, and [`finish`] to the end.

use rayon::prelude::*;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Ends a slice.
pub(crate) async fn pause() {
    let mut has_paused = false;
    let once = |_: &mut Context<'_>| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    };
    std::future::poll_fn(once).await;
}

/// Does one slice of `work`. The last gives the result.
pub(crate) fn advance<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does all of `work`.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = advance(work.as_mut()) {
            return result;
        }
    }
}

/// The result of `work` on each item, in order. With several threads the items run side by side, as one slice.
pub(crate) async fn map<T: Send, R: Send>(items: Vec<T>, work: impl AsyncFn(T) -> R + Sync) -> Vec<R> {
    if rayon::current_num_threads() > 1 {
        return items.into_par_iter().with_max_len(1).map(|item| finish(work(item))).collect();
    }
    let mut results = Vec::new();
    for item in items {
        results.push(work(item).await);
        pause().await;
    }
    results
}

/// Does `work` as a browser would, on one thread. Returns the most that `meter` rose by in one slice.
#[cfg(test)]
pub(crate) fn largest_slice(meter: impl Fn() -> u64 + Send, work: impl AsyncFnOnce() + Send) -> u64 {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(move || {
        let (mut work, mut largest) = (pin!(work()), 0);
        loop {
            let (before, end) = (meter(), advance(work.as_mut()));
            largest = largest.max(meter() - before);
            if end.is_some() {
                return largest;
            }
        }
    })
}
