//! Moving out and back again and again, however long the rests between. It serves both dimensions.
//!
//! A *reversal* is a return onto the trail that was just left, and its *tip* is the furthest point between.
//! Ticks at rest add nothing to the trail. Five reversals whose tips get nowhere are three trips out and back.

use std::collections::VecDeque;
use surefoot_controller::glam::DVec3;

/// A trip shorter than this many metres cannot be seen.
const VISIBLE: f64 = 0.002;
/// A return misses the trail by less than this share of the way back from the tip. A zigzag misses it by more.
const MISS: f64 = 1.0 / 3.0;
const REVERSALS: usize = 5;
/// The trail holds this many places.
const LONGEST_TRAIL: usize = 256;

#[derive(Clone, Copy)]
struct Reversal {
    tip: DVec3,
    /// The way to the tip from the one before, or the way back if that is longer.
    length: f64,
}

/// The moves since the input last changed.
#[derive(Default)]
pub(super) struct Shuttle {
    place: DVec3,
    /// From the last tip on.
    trail: VecDeque<DVec3>,
    reversals: VecDeque<Reversal>,
    is_reported: bool,
}

impl Shuttle {
    pub fn restart(&mut self) {
        self.trail.clear();
        self.reversals.clear();
        self.is_reported = false;
    }

    /// Adds one tick's move. On the tick that shows it to be shuttling, gives the length of a trip.
    pub fn add(&mut self, moved: DVec3) -> Option<f64> {
        let last = self.trail.back().copied().unwrap_or(self.place);
        self.trail.extend(self.trail.is_empty().then_some(last));
        self.place += moved;
        if (self.place - last).length() < VISIBLE / 8.0 {
            return None;
        }
        let tip = self.tip();
        self.trail.drain(..tip.unwrap_or(usize::from(self.trail.len() == LONGEST_TRAIL)));
        self.trail.push_back(self.place);
        let tip = tip.map(|_| self.trail[0])?;
        let out = self.reversals.back().map_or(0.0, |last| (tip - last.tip).length());
        self.reversals.push_back(Reversal { tip, length: out.max((tip - self.place).length()) });
        self.reversals.drain(..self.reversals.len().saturating_sub(REVERSALS));
        let trip = self.trip();
        let was_reported = std::mem::replace(&mut self.is_reported, trip.is_some());
        trip.filter(|_| !was_reported)
    }

    /// If the present place is a return onto the trail, the index of the tip.
    fn tip(&self) -> Option<usize> {
        let (mut tip, mut furthest) = (0, 0.0);
        for index in (1..self.trail.len()).rev() {
            let (from, to) = (self.trail[index - 1] - self.place, self.trail[index] - self.place);
            if to.length_squared() > furthest {
                (tip, furthest) = (index, to.length_squared());
            }
            let along = to - from;
            let nearest = from + along * (-from.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            if furthest > VISIBLE.powi(2) && nearest.length_squared() < MISS.powi(2) * furthest {
                return Some(tip);
            }
        }
        None
    }

    /// The median length of the last reversals, if together they got no further than that.
    fn trip(&self) -> Option<f64> {
        let mut lengths: Vec<_> = self.reversals.iter().map(|reversal| reversal.length).collect();
        lengths.sort_by(f64::total_cmp);
        let progress = (self.reversals.get(REVERSALS - 1)?.tip - self.reversals[0].tip).length();
        Some(lengths[REVERSALS / 2]).filter(|&median| progress <= median)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often `count` rounds of `moves` are reported.
    fn reports(moves: &[[f64; 2]], count: usize) -> usize {
        let mut shuttle = Shuttle::default();
        let approach = std::iter::repeat_n([0.0, 0.05], 40);
        let moves = approach.chain(moves.iter().copied().cycle().take(count * moves.len()));
        moves.filter_map(|[x, y]| shuttle.add(DVec3::new(x, y, 0.0))).count()
    }

    fn trip(length: f64, ticks_out: usize, ticks_back: usize, rest: usize) -> Vec<[f64; 2]> {
        let leg = |length: f64, ticks| vec![[length / ticks as f64, 0.0]; ticks];
        [leg(length, ticks_out), leg(-length, ticks_back), leg(0.0, rest)].concat()
    }

    #[test]
    fn three_visible_trips_are_reported_once_at_any_pace() {
        for (length, out, back, rest) in
            [(0.017, 2, 1, 15), (0.003, 1, 1, 900), (0.02, 1, 30, 0), (0.4, 20, 9, 5)]
        {
            let moves = trip(length, out, back, rest);
            assert_eq!([2, 3, 9].map(|count| reports(&moves, count)), [0, 1, 1], "{length}");
        }
        assert_eq!(reports(&trip(0.0019, 1, 1, 5), 9), 0);
    }

    #[test]
    fn a_small_loop_is_out_and_back() {
        assert_eq!(reports(&[[0.01, 0.0], [0.0, 0.01], [-0.01, 0.0], [0.0, -0.01]], 9), 1);
    }

    #[test]
    fn moves_that_get_somewhere_are_not() {
        assert_eq!(reports(&[[0.01, 0.03], [0.01, -0.03]], 20), 0);
        assert_eq!(reports(&[[0.0, 0.2], [0.0, -0.2], [0.5, 0.0]], 20), 0);
    }
}
