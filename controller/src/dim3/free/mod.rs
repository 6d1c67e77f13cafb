//! Moving off the wall: on the ground and through the air.

mod air;
mod dash;
mod ground;
mod rehearsal;
mod settle;
mod step;
mod stride;
mod walk;
mod walls;

pub(super) use air::fly;
pub(super) use dash::{dash, keep_grounded};
pub(super) use ground::{GroundContact, find_ground, surface_below};
pub(super) use settle::{regain_ground, snap_to_ground};
pub(super) use step::Step;
pub(super) use walk::{tried_walk, walk};
pub(super) use walls::along_ground;

use crate::ColliderId;
use glam::DVec3;

/// Where a free move ended, and what it met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moved {
    pub feet: DVec3,
    pub ground: Option<GroundContact>,
    /// The first wall that was in its way.
    pub wall: Option<ColliderId>,
    pub ceiling: Option<ColliderId>,
    /// Where a stride came up against a wall, which it may have slid clear of since.
    pub corner: Option<DVec3>,
}

impl Moved {
    pub fn at(feet: DVec3, ground: Option<GroundContact>) -> Self {
        Self { feet, ground, wall: None, ceiling: None, corner: None }
    }
}
