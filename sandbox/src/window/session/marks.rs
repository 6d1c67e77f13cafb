//! The range of the timeline that is looped, or saved as a test.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub start: Option<usize>,
    pub end: Option<usize>,
    pub is_looped: bool,
}

impl Marks {
    /// The marked ticks of a recording that ends on `last`; with no marks, all of them.
    pub fn range(self, last: usize) -> RangeInclusive<usize> {
        let end = self.end.map_or(last, |end| end.min(last));
        self.start.unwrap_or(0).min(end)..=end
    }

    pub fn any(self) -> bool {
        self.start.or(self.end).is_some()
    }

    pub fn starting_at(self, tick: usize) -> Self {
        Self { start: Some(tick), end: self.end.filter(|&end| end > tick), ..self }
    }

    pub fn ending_at(self, tick: usize) -> Self {
        Self { start: self.start.filter(|&start| start < tick), end: Some(tick), ..self }
    }

    pub fn with_loop_toggled(self) -> Self {
        Self { is_looped: !self.is_looped, ..self }
    }

    pub(super) fn forget_after(&mut self, tick: usize) {
        let kept = |mark: Option<usize>| mark.filter(|&mark| mark <= tick);
        *self = Self { start: kept(self.start), end: kept(self.end), is_looped: false };
    }
}
