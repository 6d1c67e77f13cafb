//! Pulling up onto a top, along a path that was swept before it began.
//!
//! ```text
//!        2 ____ 3
//!         /    |
//!      1 /  ___4___   top
//!       |  |
//!     0 |  | wall
//! ```

use super::Hold;
use super::top::Top;
use crate::ColliderId;
use crate::dim3::free::snap_to_ground;
use crate::dim3::geometry::{Contact, Frame, Heft, level};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Decision, Purpose, Refusal};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The shapes of path to try, in radii: how much of the corner is cut, and the clearance over the top.
const ROUTES: [(f64, f64); 3] = [(0.7, 0.0), (0.0, 0.0), (0.0, 0.5)];
/// The wall goes on at the head if the top ray meets it within this many radii of its plane.
const SAME_PLANE: f64 = 0.5;

/// A mantle under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mantle {
    /// The corners of the feet's path.
    pub path: [DVec3; 5],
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
    /// Something has moved into the path.
    Blocked,
}

impl Mantle {
    /// The mantle from `feet` onto the held wall. There is no refusal if `top_ray` shows that the wall goes on.
    pub fn plan(
        terrain: &mut Terrain,
        feet: DVec3,
        hold: &Hold,
        top_ray: Option<Contact>,
    ) -> Result<Self, Option<Refusal>> {
        let body = terrain.body;
        if top_ray.is_some_and(|hit| {
            body.is_wall(hit.normal) && hold.depth_of(hit.point) < SAME_PLANE * body.radius
        }) {
            return Err(None);
        }
        let top = Top::find(terrain, feet, hold)?;
        let mut routes = top.landings().flat_map(|landing| ROUTES.map(|route| (landing, route)));
        let mantle = routes.find_map(|(landing, (cut, clearance))| {
            let above = landing + DVec3::Y * (clearance * body.radius + body.touch());
            Self::along(terrain, feet, above, cut * body.radius, hold.outward())
        });
        mantle.ok_or_else(|| {
            terrain.conclude(Decision::Refused(Refusal::NoRoomOnTop));
            Some(Refusal::NoRoomOnTop)
        })
    }

    /// The mantle that passes `above` its landing, if the capsule fits all the way and can stand there.
    /// It does not end on a character or a crate.
    fn along(terrain: &mut Terrain, feet: DVec3, above: DVec3, cut: f64, outward: DVec3) -> Option<Self> {
        let (rise, across) = (above.y - feet.y, level(above - feet));
        let cut = cut.min(rise).max(0.0);
        let corner = feet.with_y(above.y);
        let way = [feet, corner - DVec3::Y * cut, corner + across.clamp_length_max(cut), above];
        if way
            .windows(2)
            .any(|segment| terrain.sweep(Purpose::Mantle, segment[0], segment[1] - segment[0]).hit.is_some())
        {
            return None;
        }
        let landed = snap_to_ground(terrain, above, 2.0 * terrain.body.radius);
        let collider = landed.ground.filter(|top| matches!(top.heft, Heft::Terrain | Heft::Pebble))?.collider;
        Some(Self { path: [way[0], way[1], way[2], way[3], landed.feet], done: 0.0, outward, collider })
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
                let goal = at(to);
                if !was_pushed {
                    *feet = terrain.sweep(Purpose::Mantle, *feet, goal - *feet).feet;
                }
                if was_pushed || feet.distance(goal) > terrain.body.touch() {
                    return Progress::Blocked;
                }
            }
            start = end;
        }
        if self.done < 1.0 { Progress::Going } else { Progress::Arrived }
    }
}
