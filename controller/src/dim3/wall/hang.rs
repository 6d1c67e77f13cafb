//! Hanging at a ledge, and shimmying along it.

use super::shift::{ALONG_A_ROOF, Climber};
use super::top::Tops;
use super::{Effort, Hold, Mantle, Stall, route};
use crate::dim3::Refusal;
use crate::dim3::body::Body;
use crate::dim3::geometry::level;
use crate::dim3::terrain::Terrain;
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
    /// How far under the top its feet were when the hang began. A shimmy keeps to that.
    depth: f64,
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
        Some(Self { hold, mantle: Some(mantle), rate: 0.0, is_armed: false, stall: Stall::default(), depth })
    }

    /// Whether the ledge has sunk under the waist, or the `feet` have been raised so far.
    pub fn is_low(&self, body: &Body, feet: DVec3) -> bool {
        self.mantle.is_some_and(|mantle| mantle.landing().y - feet.y < WAIST * body.height)
    }

    /// Takes `feet` by the sideways part of `effort`, and towards the offset, as far as there is a hold.
    pub fn shimmy(&mut self, terrain: &mut Terrain, feet: &mut DVec3, effort: Effort) -> Shimmied {
        let Some(hold) = self.hold.follow(terrain, *feet, DVec3::ZERO) else { return Shimmied::Lost };
        let distance = effort.wanted.x;
        (self.hold, self.rate) = (hold, 0.0);
        if distance == 0.0 {
            return Shimmied::Hanging(None);
        }
        let (parts, most) = (terrain.body.parts(distance.abs()), STEEPEST_LEDGE * distance.abs());
        let rise = self.mantle.map(|mantle| mantle.landing().y - feet.y - self.depth);
        let rise =
            rise.filter(|rise| rise.abs() > terrain.body.touch()).unwrap_or_default().clamp(-most, most);
        let mut climber = Climber::new(terrain, *feet, hold, effort);
        // A ledge that was caught in a jump may be under the shoulders.
        climber.hands = climber.hands.min(self.depth);
        (0..parts).for_each(|_| _ = climber.go(DVec2::new(distance, rise) / f64::from(parts)));
        let Climber { feet: to, hold: next, stop, .. } = climber;
        // A slide down a crease is no shimmy: it would drop the hands from the ledge, to climb back to it.
        if to == *feet || (to.y < feet.y && level(to - *feet).length() < ALONG_A_ROOF * to.distance(*feet)) {
            return Shimmied::Hanging(stop.or(Some(Refusal::Blocked)));
        }
        let way = way_up(terrain, to, &next);
        let has_ended = way == Err(None);
        if has_ended && !next.has_foothold(terrain, to, true) {
            return Shimmied::Hanging(Some(Refusal::NoHold));
        }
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
