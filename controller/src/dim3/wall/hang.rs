//! Hanging at a ledge, and shimmying along it.

use super::shift::{ALONG_A_ROOF, Climber};
use super::top::Tops;
use super::{Effort, Hold, Mantle, Stall, route};
use crate::dim3::body::Body;
use crate::dim3::free::fly;
use crate::dim3::geometry::{Planes, level};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Purpose, Refusal};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// A shimmy follows a ledge up or down by at most this share of its way to the side, about 24°.
const STEEPEST_LEDGE: f64 = 0.45;

/// A ledge that is under this share of the height is too low to hang from.
const WAIST: f64 = 0.5;

/// A character at a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hang {
    pub hold: Hold,
    /// The way onto the top from here, unless something on it leaves no room.
    pub mantle: Option<Mantle>,
    /// The sign of its motion to the right.
    pub rate: f32,
    /// Up has been let go of since the hang began.
    pub is_armed: bool,
    pub stall: Stall,
    /// How far under the top its feet belong. A shimmy keeps to that.
    depth: f64,
    /// It has caught the ledge in the air, and is still on its way to that depth and to the offset.
    is_settling: bool,
}

/// Where a shimmy ended.
pub(crate) enum Shimmied {
    /// Still at the ledge, and why it got no further if it did not.
    Hanging(Option<Refusal>),
    /// The ledge has ended at a higher wall, which can be climbed.
    OnWall(Hold),
    Lost,
}

impl Hang {
    /// The hang in place of a `mantle` that would begin at `feet`, if the ledge is over the waist and within reach.
    /// From under a ledge that only a stall finds, the first shimmy would be back on the wall.
    pub fn before(terrain: &mut Terrain, feet: DVec3, hold: Hold, mantle: Mantle) -> Option<Self> {
        let depth = mantle.landing().y - feet.y;
        let hold =
            (depth > WAIST * terrain.body.height).then(|| hold.follow(terrain, feet, DVec3::ZERO))??;
        if way_up(terrain, feet, &hold) == Err(None) {
            return None;
        }
        Some(Self {
            hold,
            mantle: Some(mantle),
            rate: 0.0,
            is_armed: false,
            stall: Stall::default(),
            depth,
            is_settling: false,
        })
    }

    /// The same hang, for a ledge that is caught in the air at `feet`. It is to settle where a climb would have brought it:
    /// at the offset, with the hands at the top. There is no hang if ground is in the way of that.
    pub fn caught(self, terrain: &mut Terrain, feet: DVec3) -> Option<Self> {
        let depth = terrain.body.head(DVec3::ZERO).y - terrain.body.ray_radius();
        let hang = Self { depth, is_settling: true, ..self };
        let way = hang.way_to_rest(&terrain.body, feet);
        terrain.trying(|terrain| fly(terrain, feet, way)).ground.is_none().then_some(hang)
    }

    /// How far under the top the `feet` are.
    fn depth_of(&self, feet: DVec3) -> f64 {
        self.mantle.map_or(self.depth, |mantle| mantle.landing().y - feet.y)
    }

    fn way_to_rest(&self, body: &Body, feet: DVec3) -> DVec3 {
        (self.hold.outward() * (body.wall_offset - self.hold.distance))
            .with_y(self.depth_of(feet) - self.depth)
    }

    /// Takes `feet` at most `most` towards their rest. That ends once they arrive, get no nearer, or would lose the ledge.
    /// On rough rock each place gives another rest, so they do not go on to look for that.
    fn settle(&mut self, terrain: &mut Terrain, feet: &mut DVec3, most: f64) {
        let (body, way) = (terrain.body, self.way_to_rest(&terrain.body, *feet));
        let by = way.clamp_length_max(most);
        let to = terrain.slide_among(Purpose::Climb, *feet, by, Planes::default(), |_| true);
        let hold = self.hold.follow(terrain, to, DVec3::ZERO);
        let hang_at = |hold| Some(Self { hold, mantle: Some(way_up(terrain, to, &hold).ok()?), ..*self });
        let is_nearer =
            |next: &Self| next.way_to_rest(&body, to).length() < way.length() - body.slop.min(most / 2.0);
        let next = hold.and_then(hang_at).filter(is_nearer);
        (*self, *feet) = next.map_or((*self, *feet), |next| (next, to));
        if next.is_none() || by == way {
            (self.depth, self.is_settling) = (self.depth_of(*feet), false);
        }
    }

    /// Whether the ledge has sunk under the waist, or the `feet` have been raised so far.
    pub fn is_low(&self, body: &Body, feet: DVec3) -> bool {
        self.depth_of(feet) < WAIST * body.height
    }

    /// Takes `feet` by the sideways part of `effort`, and towards the offset, as far as there is a hold.
    pub fn shimmy(&mut self, terrain: &mut Terrain, feet: &mut DVec3, effort: Effort) -> Shimmied {
        let Some(hold) = self.hold.follow(terrain, *feet, DVec3::ZERO) else { return Shimmied::Lost };
        let distance = effort.wanted.x;
        (self.hold, self.rate) = (hold, 0.0);
        if distance == 0.0 {
            if self.is_settling {
                self.settle(terrain, feet, effort.approach);
            }
            return Shimmied::Hanging(None);
        }
        let (parts, most) = (terrain.body.parts(distance.abs()), STEEPEST_LEDGE * distance.abs());
        let rise = self.depth_of(*feet) - self.depth;
        let rise = if rise.abs() > terrain.body.touch() { rise.clamp(-most, most) } else { 0.0 };
        let mut climber = Climber::new(terrain, *feet, hold, effort);
        climber.ledge = Some(self.depth_of(*feet));
        (0..parts).for_each(|_| _ = climber.go(DVec2::new(distance, rise) / f64::from(parts)));
        let Climber { feet: to, hold: next, stop, .. } = climber;
        // A slide down a crease is no shimmy: it would drop the hands from the ledge, to climb back to it.
        if to == *feet || (to.y < feet.y && level(to - *feet).length() < ALONG_A_ROOF * to.distance(*feet)) {
            return Shimmied::Hanging(stop.or(Some(Refusal::Blocked)));
        }
        let way = way_up(terrain, to, &next);
        // The hands would be in the air over a ledge that falls faster than a shimmy follows.
        let lowest = (to.y + self.depth - terrain.body.radius).min(feet.y + self.depth_of(*feet) - most);
        let drops_away = way.is_ok_and(|mantle| mantle.landing().y < lowest);
        if drops_away || (way == Err(None) && !next.has_foothold(terrain, to, true)) {
            return Shimmied::Hanging(Some(Refusal::NoHold));
        }
        // At the corner of a wall that leans back, the feet get there first, and no top is straight ahead.
        let has_ended =
            way == Err(None) && next.top_ray(terrain, to + DVec3::Y * terrain.body.radius).is_some();
        (*feet, self.hold, self.mantle, self.rate) = (to, next, way.ok(), distance.signum() as f32);
        if has_ended { Shimmied::OnWall(next) } else { Shimmied::Hanging(None) }
    }
}

/// The mantle from a hang at `feet`. Once the head is over the wall, any top that it can stand on will do.
/// Before that, so does a roomy one within an arm's reach.
pub(crate) fn way_up(terrain: &mut Terrain, feet: DVec3, hold: &Hold) -> Result<Mantle, Option<Refusal>> {
    let top = hold.top_ray(terrain, feet);
    route::plan(terrain, feet, hold, top, Tops::Roomy, true)
        .or_else(|refusal| route::plan(terrain, feet, hold, top, Tops::Any, true).map_err(|_| refusal))
        .or_else(|refusal| {
            // With nothing at the head, the first plan was this one.
            top.and_then(|_| route::plan(terrain, feet, hold, None, Tops::Roomy, true).ok()).ok_or(refusal)
        })
}
