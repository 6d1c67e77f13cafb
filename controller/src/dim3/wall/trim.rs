//! Taking a wall past a step, or past bare *trim*. The whole capsule meets those first, though the legs meet the wall.
//!
//! ```text
//!    ==####  coping: nothing is above it
//!      |###
//!     =|###  band: the climber clears it at the wall's offset
//!      |###
//!   ===|###  plinth: it is under the knees
//! ```

use super::hold::{HOLD_MARGIN, Hold};
use super::pushed::{AHEAD, Faces, GRAB_RANGE, Search};
use crate::dim3::Purpose;
use crate::dim3::free::Step;
use crate::dim3::geometry::{Contact, Heft};
use crate::dim3::terrain::Terrain;
use glam::DVec3;

/// The climbable wall that the legs find in a `search`, if only steps and trim stand before it.
pub(super) fn past_trim(terrain: &mut Terrain, search: Search) -> Option<Contact> {
    let (body, Search { feet, direction, .. }) = (terrain.body, search);
    let may_hide =
        |terrain: &mut Terrain, face: &Contact| !face.source.climbable || Step::is_low(terrain, face);
    if !any_face_toward(terrain, feet, direction, may_hide) {
        return None;
    }
    let wall = body.legs(feet).into_iter().find_map(|limb| {
        Search { faces: Faces::LevelWith(limb), ..search }.nearest(terrain).filter(|it| it.source.climbable)
    })?;
    let hold = Hold::from(wall);
    let bars = |terrain: &mut Terrain, face: &Contact| {
        !face.source.climbable
            && hold.depth_of(face.point) < -body.slop
            && !is_trim(terrain, feet, hold, face)
    };
    (!any_face_toward(terrain, feet, direction, bars)).then_some(wall)
}

/// Whether a steep face within range `toward` a wall passes `test`.
fn any_face_toward(
    terrain: &mut Terrain,
    feet: DVec3,
    toward: DVec3,
    test: impl FnMut(&mut Terrain, &Contact) -> bool,
) -> bool {
    let body = terrain.body;
    let range = body.capsule(feet).with_radius(GRAB_RANGE * body.radius);
    let is_ahead = |face: &Contact| body.is_steep(face.normal) && face.inward().dot(toward) > AHEAD;
    terrain.any_overlap(range, |piece| piece.source.heft == Heft::Terrain, is_ahead, test)
}

/// Whether a bare `face` is only *trim* on the wall of `hold`. It ends within an arm's reach, and is a coping, a plinth,
/// or a band that the climber clears.
fn is_trim(terrain: &mut Terrain, feet: DVec3, hold: Hold, face: &Contact) -> bool {
    let (body, ahead) = (terrain.body, hold.outward() * -(GRAB_RANGE + HOLD_MARGIN) * terrain.body.radius);
    let is_cleared = hold.depth_of(face.point) >= body.radius - body.wall_offset - body.touch();
    let above = terrain.ray(Purpose::FindWall, feet.with_y(face.point.y + body.arm_reach()), ahead);
    above.is_none_or(|above| above.source.climbable && (is_cleared || face.point.y < body.knees(feet).y))
}
