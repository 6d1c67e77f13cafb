//! Finding a way onto a top: aside, up, and in.
//!
//! ```text
//!         3 ____ 4
//!          /    |
//!       2 /  ___5___   top
//!        |  |
//!   0, 1 |  | wall          From 0 to 1 is a step aside, past a post or a jamb.
//! ```

use super::mantle::is_in_reach;
use super::top::{Lane, Top, Tops};
use super::{Hold, Mantle};
use crate::ColliderId;
use crate::dim3::body::Body;
use crate::dim3::free::snap_to_ground;
use crate::dim3::geometry::{Contact, Heft, level};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Decision, Purpose, Refusal};
use glam::DVec3;

/// The shapes of path to try: whether the corner is cut, and the clearance over the top in radii.
const SHAPES: [(bool, f64); 4] = [(true, 0.0), (false, 0.0), (false, 0.5), (false, 1.0)];
/// A cut corner is this many radii on a side, and more by as much as the lip is set back.
const CORNER: f64 = 0.7;
/// The steps aside to try, in radii.
pub(super) const SIDESTEPS: [f64; 8] = [0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1.0, -1.0];
/// The wall goes on at the head if the top ray meets it within this many radii of its plane.
const SAME_PLANE: f64 = 0.5;
/// A lip is at most this many radii behind the wall: enough for its lean between the feet and the head.
const FURTHEST_LIP: f64 = 6.0;

/// The mantle onto the wall of `hold`, once the wall ends below the head. There is no refusal if it has no top.
pub(super) fn plan(
    terrain: &mut Terrain,
    feet: DVec3,
    hold: &Hold,
    top_ray: Option<Contact>,
    tops: Tops,
    may_step_aside: bool,
) -> Result<Mantle, Option<Refusal>> {
    let body = terrain.body;
    let depth = top_ray.map_or(f64::INFINITY, |hit| hold.depth_of(hit.point));
    let is_wall = |hit: &Contact| hit.source.heft == Heft::Terrain && body.is_wall(hit.normal);
    let face = top_ray.filter(|hit| depth < SAME_PLANE * body.radius && is_wall(hit));
    // A bare face may be only a coping, which is reached over from the wall under it.
    if face.is_some_and(|face| face.source.climbable || !hold.supports(terrain, body.shoulders(feet), None)) {
        return Err(None);
    }
    let lane_from = |start: DVec3| {
        let to_wall = level(hold.point - start).length();
        Lane {
            start,
            tops,
            inward: -hold.outward(),
            span: [to_wall, to_wall + body.detect_distance.min(FURTHEST_LIP * body.radius)],
            heights: [feet.y + body.touch(), feet.y + body.height + body.arm_reach()],
        }
    };
    let mut lane = lane_from(feet);
    let mut mantle = through(terrain, feet, lane);
    // The shoulders may be under a lip, and have to come out before they rise.
    let too_near = body.wall_offset - lane.span[0];
    let is_under_lip =
        mantle.is_err_and(|it| it == Some(Refusal::NoRoomOnTop) || lane.span[0] < body.radius - body.slop);
    if is_under_lip && too_near > body.touch() && hold.has_foothold(terrain, feet, true) {
        lane = lane_from(terrain.sweep(Purpose::Mantle, feet, hold.outward() * too_near).feet);
        mantle = through(terrain, feet, lane);
    }
    mantle.or_else(|refusal| {
        let is_ledge = refusal == Some(Refusal::NoRoomOnTop) && depth > body.radius && may_step_aside;
        is_ledge
            .then(|| beside(terrain, feet, lane))
            .flatten()
            .ok_or_else(|| refusal.inspect(|&refusal| terrain.conclude(Decision::Refused(refusal))))
    })
}

/// Any mantle `inward`, within `reach` above the head, for a character that can get no further otherwise.
pub(super) fn search(
    terrain: &mut Terrain,
    feet: DVec3,
    hold: &Hold,
    inward: DVec3,
    reach: f64,
) -> Option<Mantle> {
    let body = terrain.body;
    let lowest = lowest_top(terrain, feet);
    let from_under = (body.wall_offset - level(hold.point - feet).length()).max(0.0);
    let back = hold.outward() * if body.ledge_assist { from_under } else { 0.0 };
    let start = terrain.sweep(Purpose::Mantle, feet, back).feet;
    let span = [0.0, body.wall_offset + body.height];
    let lane = Lane { start, inward, tops: Tops::Any, span, heights: [lowest, feet.y + body.height + reach] };
    let mut find = |lane| through(terrain, feet, lane).ok().or_else(|| beside(terrain, feet, lane));
    let mantle = find(lane)?;
    if is_back_down(&body, feet, hold, mantle.landing()) {
        find(Lane { heights: [feet.y + body.touch(), lane.heights[1]], ..lane })
    } else {
        Some(mantle)
    }
}

/// The height of the lowest top for a climber at `feet`. What is under the feet already is not a top.
pub(super) fn lowest_top(terrain: &mut Terrain, feet: DVec3) -> f64 {
    let body = terrain.body;
    let (from, down) = (body.capsule(feet).base, DVec3::NEG_Y * 2.0 * body.radius);
    let floor = terrain.ray_of(2.0 * body.touch(), Purpose::FindGround, from, down);
    floor.map_or(feet.y - body.radius, |floor| floor.point.y + body.ray_radius())
}

/// Ground that is no higher than the `feet` and before the wall is where the climb came from.
pub(crate) fn is_back_down(body: &Body, feet: DVec3, hold: &Hold, landing: DVec3) -> bool {
    landing.y < feet.y + body.touch() && hold.depth_of(landing) < 0.0
}

/// Where the feet come to stand when they are lowered from `above`, and on what. A character or a crate is no top.
pub(super) fn stand_on_top(terrain: &mut Terrain, above: DVec3) -> Option<(DVec3, ColliderId)> {
    let landed = snap_to_ground(terrain, above, 2.0 * terrain.body.radius);
    let top =
        landed.ground.filter(|top| top.is_firm() && matches!(top.heft, Heft::Terrain | Heft::Pebble))?;
    Some((landed.feet, top.collider))
}

/// The mantle in the nearest lane that is parallel to `lane`.
fn beside(terrain: &mut Terrain, feet: DVec3, lane: Lane) -> Option<Mantle> {
    let right = lane.inward.cross(DVec3::Y) * terrain.body.radius;
    SIDESTEPS.into_iter().find_map(|side| {
        let start = lane.start + right * side;
        is_clear(terrain, &[feet, start]).then(|| through(terrain, feet, Lane { start, ..lane }).ok())?
    })
}

/// The mantle from `feet` in one lane.
fn through(terrain: &mut Terrain, feet: DVec3, lane: Lane) -> Result<Mantle, Option<Refusal>> {
    lane.survey(terrain, |terrain, top| {
        let mut tries = top.landings(lane.tops).flat_map(|landing| SHAPES.map(|shape| (landing, shape)));
        tries.find_map(|(landing, shape)| along(terrain, feet, &lane, top, landing, shape))
    })
}

/// The mantle of one `shape` to a `landing`, if the capsule can stand there. For [`Tops::Any`] it may stop short.
fn along(
    terrain: &mut Terrain,
    feet: DVec3,
    lane: &Lane,
    top: &Top,
    landing: DVec3,
    (is_cut, clearance): (bool, f64),
) -> Option<Mantle> {
    let (body, start) = (terrain.body, lane.start);
    let corner = start.with_y(start.y.max(landing.y + clearance * body.radius + body.touch()));
    let to_lip = (top.lip() - start).dot(lane.inward);
    let set_back = (to_lip - body.wall_offset - body.radius).max(0.0);
    let cut =
        if is_cut { (CORNER * body.radius + set_back).min(to_lip).min(corner.y - start.y) } else { 0.0 };
    let (below, beyond) = (corner - DVec3::Y * cut, corner + lane.inward * cut);
    if !is_clear(terrain, &[start, below, beyond]) {
        return None;
    }
    let above = terrain.sweep(Purpose::Mantle, beyond, level(landing - beyond)).feet;
    let least = if lane.tops == Tops::Any { to_lip } else { (landing - start).dot(lane.inward) };
    if (above - start).dot(lane.inward) < least - body.slop {
        return None;
    }
    let (landing, collider) = stand_on_top(terrain, above)?;
    let path = [feet, start, below, beyond, above, landing];
    let mantle = Mantle { path, done: 0.0, outward: -lane.inward, collider };
    (landing.y >= lane.heights[0] - body.slop && has_holds(terrain, &path)).then_some(mantle)
}

pub(super) fn is_clear(terrain: &mut Terrain, way: &[DVec3]) -> bool {
    way.windows(2).all(|leg| terrain.sweep(Purpose::Mantle, leg[0], leg[1] - leg[0]).hit.is_none())
}

/// Whether there is a hold all along `path`, so that a mantle does not float over a gap.
pub(super) fn has_holds(terrain: &mut Terrain, path: &[DVec3]) -> bool {
    path.windows(2).all(|leg| {
        let parts = terrain.body.parts(leg[0].distance(leg[1]));
        (1..=parts).all(|part| is_in_reach(terrain, leg[0].lerp(leg[1], f64::from(part) / f64::from(parts))))
    })
}
