//! Moving through the air: sideways first, then up or down.
//!
//! The passes are apart so that pushing at a steep slope neither climbs it nor slows the slide down it.

use super::{GroundContact, Moved, Step, find_ground};
use crate::dim3::Purpose;
use crate::dim3::geometry::{Planes, level};
use crate::dim3::terrain::{MOST_SLIDES, Terrain};
use glam::DVec3;

/// Moves by `wanted`, and lands if it comes down on ground.
pub(crate) fn fly(terrain: &mut Terrain, feet: DVec3, wanted: DVec3) -> Moved {
    let across = move_sideways(terrain, feet, level(wanted));
    // Sliding up a slope has already made that much of a rise.
    let rise =
        if wanted.y > 0.0 { (wanted.y - (across.feet.y - feet.y).max(0.0)).max(0.0) } else { wanted.y };
    move_vertically(terrain, across, rise)
}

fn move_sideways(terrain: &mut Terrain, feet: DVec3, mut left: DVec3) -> Moved {
    let (body, mut moved) = (terrain.body, Moved::at(feet, None));
    let mut planes = Planes::default();
    for _ in 0..MOST_SLIDES {
        let swept = terrain.sweep(Purpose::Sideways, moved.feet, planes.slide(left));
        (moved.feet, left) = (swept.feet, left * swept.left);
        let Some(hit) = swept.hit else { break };
        terrain.path.push(moved.feet);
        planes.block(hit.normal);
        if body.is_steep(hit.normal) {
            planes.block(level(hit.normal).normalize_or_zero());
            if moved.wall.is_none() && !Step::is_low(terrain, &hit) {
                moved.wall = Some(hit.source.collider);
            }
        }
    }
    moved
}

fn move_vertically(terrain: &mut Terrain, mut moved: Moved, rise: f64) -> Moved {
    let (mut left, mut planes) = (DVec3::Y * rise, Planes::default());
    for _ in 0..MOST_SLIDES {
        let swept = terrain.sweep(Purpose::Vertical, moved.feet, planes.slide(left));
        (moved.feet, left) = (swept.feet, left * swept.left);
        let Some(hit) = swept.hit else { break };
        terrain.path.push(moved.feet);
        planes.block(hit.normal);
        if rise > 0.0 {
            // Overhangs that close over the head are a ceiling too.
            let resistance = planes.resistance();
            moved.ceiling = terrain.body.is_ceiling(resistance).then_some(hit.source.collider);
        } else {
            moved.ground = find_ground(terrain, moved.feet).filter(GroundContact::is_firm);
        }
        if moved.ceiling.is_some() || moved.ground.is_some() {
            break;
        }
    }
    moved
}
