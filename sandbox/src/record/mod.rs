//! What one character did, tick by tick, as plain data. It holds nothing of any controller's own.

mod frame;
mod query;

pub(crate) use frame::{Claims, Climb, Frame, Spawn, Touches};
#[cfg(feature = "gui")]
pub(crate) use query::MarkKind;
pub(crate) use query::{BodyId, Hit, Probe, Query};

use surefoot_controller::glam::DVec3;
use surefoot_scenes::tick_at;

/// One run so far.
#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub hz: f64,
    /// Frame 0 is the spawn, and frame k follows k steps. Never empty.
    pub frames: Vec<Frame>,
    /// For each frame in turn, the centre of every walker and then of every crate.
    pub actors: Vec<DVec3>,
}

impl Recording {
    pub fn last_tick(&self) -> usize {
        self.frames.len() - 1
    }

    pub fn last(&self) -> &Frame {
        &self.frames[self.last_tick()]
    }

    pub fn time_of(&self, tick: usize) -> f64 {
        tick as f64 / self.hz
    }

    /// The recorded tick that is nearest to a time.
    pub fn tick_at(&self, seconds: f64) -> usize {
        tick_at(seconds, self.hz).min(self.last_tick())
    }

    /// The centre of every walker, then of every crate, on `tick`.
    pub fn actors_at(&self, tick: usize) -> &[DVec3] {
        let count = self.actors.len() / self.frames.len();
        &self.actors[tick * count..][..count]
    }

    /// Forgets everything after `tick`.
    #[cfg(feature = "gui")]
    pub fn truncate(&mut self, tick: usize) {
        self.actors.truncate((tick + 1) * self.actors_at(0).len());
        self.frames.truncate(tick + 1);
    }

    /// The distance moved in `tick`, times the tick rate.
    pub fn speed(&self, tick: usize) -> f64 {
        self.frames[tick].feet.distance(self.frames[tick.saturating_sub(1)].feet) * self.hz
    }

    /// A hash of every position and grounded flag: equal hashes mean the same run, bit for bit.
    pub fn hash(&self) -> u64 {
        let bytes = self.frames.iter().flat_map(|frame| {
            let position = frame.feet.to_array().into_iter().flat_map(f64::to_le_bytes);
            position.chain([u8::from(frame.claims.grounded)])
        });
        fingerprint(bytes)
    }

    /// The first time, from `since` seconds on, at which this run and `other` are apart. Each tick of
    /// the slower run is compared with where the faster one is then, between two of its ticks.
    pub fn parts_from(&self, other: &Self, since: f64) -> Option<f64> {
        let (slow, fast) = if self.hz <= other.hz { (self, other) } else { (other, self) };
        let ticks = tick_at(since, slow.hz)..slow.frames.len();
        let mut pairs =
            ticks.map_while(|tick| Some((tick, fast.feet_between(tick as f64 * (fast.hz / slow.hz))?)));
        pairs.find(|&(tick, feet)| !slow.frames[tick].is_near(feet)).map(|(tick, _)| slow.time_of(tick))
    }

    /// Where the feet are after a number of ticks that need not be whole, if that is recorded.
    fn feet_between(&self, ticks: f64) -> Option<DVec3> {
        let (before, after) = (self.frames.get(ticks as usize)?, self.frames.get(ticks.ceil() as usize)?);
        Some(before.feet.lerp(after.feet, ticks.fract()))
    }
}

/// FNV-1a, which unlike the standard library's hasher will never change.
pub(crate) fn fingerprint(bytes: impl Iterator<Item = u8>) -> u64 {
    const OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    bytes.fold(OFFSET, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A second of running at 20 m/s, which ends at `stop` seconds.
    fn sprint(hz: u32, stop: f64) -> Recording {
        let feet = |tick| DVec3::X * 20.0 * (f64::from(tick) / f64::from(hz)).min(stop);
        let frames = (0..=hz).map(|tick| Frame { feet: feet(tick), ..Frame::default() }).collect();
        Recording { hz: hz.into(), frames, actors: Vec::new() }
    }

    #[test]
    fn runs_at_different_rates_are_compared_by_time() {
        assert_eq!(sprint(144, 1.0).parts_from(&sprint(30, 1.0), 0.0), None);
        assert_eq!(sprint(144, 0.5).parts_from(&sprint(30, 1.0), 0.0), Some(16.0 / 30.0));
        assert_eq!(sprint(30, 0.5).parts_from(&sprint(30, 1.0), 0.8), Some(0.8));
    }
}
