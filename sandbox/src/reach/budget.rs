//! How much searching is left.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Ticks that a search may simulate, shared by its threads. Whether a batch of work overspends it
/// does not depend on their order, so a search that throws that batch away stays deterministic.
#[derive(Debug)]
pub(crate) struct Budget {
    pub limit: u64,
    spent: AtomicU64,
    is_cancelled: AtomicBool,
    is_out_of_room: AtomicBool,
}

impl Budget {
    /// About a minute of one core.
    pub const DEFAULT_TICKS: u64 = 100_000_000;

    pub fn new(limit: u64) -> Self {
        Self { limit, spent: AtomicU64::new(0), is_cancelled: false.into(), is_out_of_room: false.into() }
    }

    /// Ends the search, from any thread, as if the ticks had run out.
    #[cfg(any(feature = "gui", test))]
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Ends the search because it holds too much.
    pub(super) fn run_out_of_room(&self) {
        self.is_out_of_room.store(true, Relaxed);
    }

    /// Why the search was cut short, as a sentence.
    pub(super) fn excuse(&self) -> &'static str {
        match self.is_out_of_room.load(Relaxed) {
            true => {
                "One search outgrew its 400 MB of memory, which no --budget changes. So more may be in reach, and traps are not marked."
            }
            false => "The search ran out of budget, so more may be in reach, and traps are not marked.",
        }
    }

    pub(super) fn spend(&self, ticks: u64) {
        self.spent.fetch_add(ticks, Relaxed);
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.spent() > self.limit || self.is_cancelled.load(Relaxed) || self.is_out_of_room.load(Relaxed)
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Self::DEFAULT_TICKS)
    }
}
