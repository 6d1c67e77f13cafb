//! Pulling up onto a top, along a path that was swept before it began.

use super::hold::ARMS_LENGTH;
use crate::ColliderId;
use crate::dim3::Purpose;
use crate::dim3::geometry::{Frame, level};
use crate::dim3::terrain::Terrain;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A mantle under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mantle {
    /// The corners of the feet's path.
    pub path: [DVec3; 6],
    /// The share of its length that is done.
    pub done: f64,
    /// The level direction away from the wall.
    pub outward: DVec3,
    /// What it ends on, and moves with.
    pub collider: ColliderId,
}

/// How a tick of a mantle ended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Progress {
    Going,
    Arrived,
    /// Something has moved into the path, or the wall has moved out of reach.
    Blocked,
}

impl Mantle {
    /// Where the feet end.
    pub fn landing(&self) -> DVec3 {
        self.path[self.path.len() - 1]
    }

    pub fn length(&self) -> f64 {
        self.path.windows(2).map(|segment| segment[0].distance(segment[1])).sum()
    }

    /// Moves the path with the top.
    pub fn ride(&mut self, motion: Frame) {
        self.path = self.path.map(|corner| motion.point(corner));
        self.outward = level(motion.rotation * self.outward).normalize_or(self.outward);
    }

    /// Sweeps `feet` a further `share` of the path.
    pub fn advance(&mut self, terrain: &mut Terrain, feet: &mut DVec3, share: f64) -> Progress {
        let (length, slop) = (self.length(), terrain.body.slop);
        let from = self.done * length;
        let to = (self.done + share) * length;
        self.done = if to >= length - slop { 1.0 } else { self.done + share };
        let mut start = 0.0;
        for segment in self.path.windows(2) {
            let end = start + segment[0].distance(segment[1]);
            if end > from && start < to {
                let at = |distance: f64| segment[0].move_towards(segment[1], (distance - start).max(0.0));
                let was_pushed = feet.distance(at(from)) > terrain.body.radius / 4.0;
                if was_pushed {
                    return Progress::Blocked;
                }
                let end = terrain.brush(Purpose::Mantle, *feet, at(to));
                *feet = end.unwrap_or_else(|stop| stop);
                if end.is_err() {
                    return Progress::Blocked;
                }
            }
            start = end;
        }
        match self.done < 1.0 {
            true if is_in_reach(terrain, *feet) => Progress::Going,
            true => Progress::Blocked,
            false => Progress::Arrived,
        }
    }
}

/// Whether something climbable is within an arm's length of the capsule at `feet`.
pub(super) fn is_in_reach(terrain: &mut Terrain, feet: DVec3) -> bool {
    let body = terrain.body;
    // The near test is nearly always enough, and looks at far fewer triangles.
    [body.wall_offset + body.touch(), body.radius + ARMS_LENGTH * body.metre].into_iter().any(|reach| {
        terrain.overlaps(body.capsule(feet).with_radius(reach)).any(|near| near.source.climbable)
    })
}
