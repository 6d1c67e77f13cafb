//! One tick on a wall: the [shifts](super::shift), then the ways off the wall, and the reason for a stop.

use super::limbs::lands_within;
use super::shift::{BLOCKED, Climber};
use super::top::Tops;
use super::{Course, Hold, Mantle, route};
use crate::dim3::free::{GroundContact, snap_to_ground};
use crate::dim3::geometry::Heft;
use crate::dim3::terrain::Terrain;
use crate::dim3::{Purpose, Refusal};
use glam::{DVec2, DVec3};

/// A climb that goes sideways by more than this share of its rise is being steered to where it should go
/// up, so a mantle does not step aside for it.
const STEERING: f64 = 0.3;

/// Where a move on the wall ended.
pub(crate) struct Climbed {
    pub feet: DVec3,
    /// `None` once the wall is lost.
    pub hold: Option<Hold>,
    /// The floor that climbing down has reached.
    pub floor: Option<GroundContact>,
    /// The mantle that climbing up has reached.
    pub mantle: Option<Mantle>,
    pub refusal: Option<Refusal>,
    /// Whether it got anywhere sideways, and up or down.
    pub went: [bool; 2],
}

impl Climbed {
    /// At `feet`, with no wall.
    pub(super) fn at(feet: DVec3) -> Self {
        Self { feet, hold: None, floor: None, mantle: None, refusal: None, went: [false; 2] }
    }
}

/// What is asked of one tick on a wall.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The move to the right, and up.
    pub wanted: DVec2,
    /// The furthest that it may close on the offset.
    pub approach: f64,
    /// That of the tick before, if the stick has not turned since.
    pub course: Option<Course>,
}

impl Effort {
    /// Whether it is mostly up, for a `sign` of 1, or mostly down. A stick is never dead straight.
    pub(super) fn is_mostly(&self, sign: f64) -> bool {
        self.wanted.y * sign > self.wanted.x.abs()
    }
}

/// Moves along the wall of `hold`, and towards the offset.
pub(super) fn climb(terrain: &mut Terrain, feet: DVec3, hold: Hold, effort: Effort) -> Climbed {
    let wanted = effort.wanted;
    let Some(hold) = hold.follow(terrain, feet, DVec3::ZERO) else { return Climbed::at(feet) };
    let parts = terrain.body.parts(wanted.abs().max_element());
    let mut climber = Climber::new(terrain, feet, hold, effort);
    let gone: DVec2 = (0..parts).map(|_| climber.go(wanted / f64::from(parts))).sum();
    if gone == DVec2::ZERO && wanted.x == 0.0 {
        climber.settle();
    }
    let Climber { feet, hold, stop, top, .. } = climber;
    let went: [bool; 2] = (gone * wanted).cmpgt(BLOCKED * wanted * wanted).into();
    let planned = (wanted.y > 0.0).then(|| {
        let top = top.or_else(|| hold.top_ray(terrain, feet));
        route::plan(terrain, feet, &hold, top, Tops::Roomy, wanted.x.abs() < STEERING * wanted.y)
    });
    let mantle = planned.and_then(Result::ok);
    let floor = (wanted.y < 0.0).then(|| snap_to_ground(terrain, feet, 0.0).ground).flatten();
    let at_top = planned.and_then(|planned| planned.err()?);
    let refusal = stop
        .filter(|&stop| stop == Refusal::NotClimbable)
        .or(at_top.filter(|&refusal| !went[1] && is_at_top(terrain, feet, &hold, refusal, stop)))
        .or((wanted != DVec2::ZERO && went == [false; 2]).then_some(stop.unwrap_or(Refusal::Blocked)))
        .filter(|_| mantle.is_none() && floor.is_none());
    // A shift up has kept the feet on the wall.
    let keeps_feet = wanted.y > 0.0 || hold.keeps_feet(terrain, feet, wanted.y);
    // A plinth that stops the last of the way down is dropped past. Bare wall ends a climb down as it does any other.
    let drops = effort.is_mostly(-1.0)
        && !went[1]
        && floor.is_none()
        && stop != Some(Refusal::NotClimbable)
        && lands_within(terrain, feet, terrain.body.height / 2.0);
    Climbed { feet, hold: (keeps_feet && !drops).then_some(hold), floor, mantle, refusal, went }
}

/// Whether a mantle's `refusal` is about the top of the wall, and not about a bump in its middle.
fn is_at_top(
    terrain: &mut Terrain,
    feet: DVec3,
    hold: &Hold,
    refusal: Refusal,
    stop: Option<Refusal>,
) -> bool {
    let body = terrain.body;
    let [at_head, above] = [0.0, body.height].map(|up| hold.top_ray(terrain, feet + DVec3::Y * up));
    let is_ledge =
        at_head.is_none_or(|hit| hit.source.heft != Heft::Terrain || hold.depth_of(hit.point) > body.radius);
    // Under an overhang, the upper ray starts behind the wall, and finds none.
    let has_ended = stop == Some(Refusal::NoHold)
        && above.is_none_or(|hit| !body.is_wall(hit.normal))
        && terrain.ray(Purpose::TopRay, body.head(feet), DVec3::Y * body.height).is_none();
    has_ended || (is_ledge && refusal == Refusal::NoRoomOnTop)
}
