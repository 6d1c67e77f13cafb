//! What one controller did, tick by tick. Every view and verdict reads this.

use crate::referee::Fault;
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_controller::{Events, dim2, dim3};
use surefoot_scenes::{ControllerName, Held};

/// Metres between two characters beyond which they have parted.
const APART: f64 = 0.05;

/// A character's whole state.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box for the 2D state would cost an allocation a tick")]
pub(crate) enum Pose {
    Dim2(dim2::Character),
    /// Boxed, or its size would nearly double that of every 2D frame.
    Dim3(Box<dim3::Character>),
}

impl Pose {
    pub fn dim2(&self) -> Option<&dim2::Character> {
        match self {
            Self::Dim2(character) => Some(character),
            Self::Dim3(_) => None,
        }
    }
}

/// The end of one tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub pose: Pose,
    /// What was held in the step that led here; nothing on tick 0.
    pub held: Held,
    pub events: Events,
    /// How many casts the step made.
    pub casts: u32,
}

impl Frame {
    /// The middle of the feet; z is 0 in 2D.
    pub fn feet(&self) -> DVec3 {
        match &self.pose {
            Pose::Dim2(character) => character.precise_feet().extend(0.0),
            Pose::Dim3(character) => character.precise_feet(),
        }
    }

    /// Whether a character at `feet` is still with this one. If not, the two have parted.
    pub fn is_near(&self, feet: DVec3) -> bool {
        self.feet().distance(feet) <= APART
    }

    pub fn grounded(&self) -> bool {
        match &self.pose {
            Pose::Dim2(character) => character.contacts().below,
            Pose::Dim3(character) => character.is_grounded(),
        }
    }

    /// The character, if it is the 3D one.
    pub fn climber(&self) -> Option<&dim3::Character> {
        match &self.pose {
            Pose::Dim2(_) => None,
            Pose::Dim3(character) => Some(character),
        }
    }
}

/// One controller's run so far.
#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub controller: ControllerName,
    pub hz: f64,
    /// Frame 0 is the spawn, and frame k follows k steps. Never empty.
    pub frames: Vec<Frame>,
    /// For each frame in turn, the centre of every walker and then of every crate.
    pub actors: Vec<DVec2>,
    /// In order of tick. A fault that lasts is listed once, at its first tick.
    pub faults: Vec<Fault>,
}

impl Recording {
    pub fn last_tick(&self) -> usize {
        self.frames.len() - 1
    }

    pub fn last(&self) -> &Frame {
        &self.frames[self.last_tick()]
    }

    /// The centre of every walker, then of every crate, on `tick`.
    pub fn actors_at(&self, tick: usize) -> &[DVec2] {
        let count = self.actors.len() / self.frames.len();
        &self.actors[tick * count..][..count]
    }

    /// The distance moved in `tick`, times the tick rate.
    pub fn speed(&self, tick: usize) -> f64 {
        self.frames[tick].feet().distance(self.frames[tick.saturating_sub(1)].feet()) * self.hz
    }

    /// A hash of every position and grounded flag: equal hashes mean the same run, bit for bit.
    pub fn hash(&self) -> u64 {
        let bytes = self.frames.iter().flat_map(|frame| {
            let position = frame.feet().to_array().into_iter().flat_map(f64::to_le_bytes);
            position.chain([u8::from(frame.grounded())])
        });
        fingerprint(bytes)
    }

    /// The first tick on which this run and `other` are apart.
    pub fn parts_from(&self, other: &Self) -> Option<usize> {
        self.frames.iter().zip(&other.frames).position(|(a, b)| !a.is_near(b.feet()))
    }
}

/// FNV-1a, which unlike the standard library's hasher will never change.
pub(crate) fn fingerprint(bytes: impl Iterator<Item = u8>) -> u64 {
    const OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    bytes.fold(OFFSET, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}
