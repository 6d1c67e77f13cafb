//! What counts as standing: ground, a wedge between steep faces, or the edge of a step.

use crate::ColliderId;
use crate::dim3::geometry::{Contact, Heft, Planes, level};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Decision, Purpose};
use glam::DVec3;

/// The top of a step is looked for this many radii behind its face: at once, and past a bevel.
const TREAD_DEPTHS: [f64; 2] = [0.15, 0.6];

/// What a capsule stands on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroundContact {
    /// The plane to walk in. On the edge of a step it is steeper than any ground.
    pub normal: DVec3,
    pub collider: ColliderId,
    pub heft: Heft,
}

impl From<Contact> for GroundContact {
    fn from(contact: Contact) -> Self {
        Self { normal: contact.normal, collider: contact.source.collider, heft: contact.source.heft }
    }
}

/// What holds the capsule up at `feet`, if anything does.
pub(crate) fn find_ground(terrain: &mut Terrain, feet: DVec3) -> Option<GroundContact> {
    let body = terrain.body;
    // A pebble that rolls against the feet must not take the place of the floor, and carry them off.
    let rank = |contact: &Contact| (contact.source.heft == Heft::Pebble, contact.distance);
    let (mut planes, mut ground, mut lowest) = (Planes::default(), None::<Contact>, None::<Contact>);
    for contact in terrain.overlaps(body.touching(feet)).filter(|contact| !contact.is_inside()) {
        // A face that is only nearly touched leaves a gap to slip through, and makes no wedge.
        if contact.distance <= body.radius + body.slop {
            planes.block(contact.normal);
        }
        if body.is_ground(contact.normal) && ground.is_none_or(|best| rank(&contact) < rank(&best)) {
            ground = Some(contact);
        }
        if contact.normal.y > lowest.map_or(0.0, |best| best.normal.y) {
            lowest = Some(contact);
        }
    }
    if let Some(ground) = ground {
        return Some(ground.into());
    }
    let lowest = lowest?;
    // The faces together push back with whatever part of a fall they do not let slide.
    let support = (planes.slide(DVec3::NEG_Y) + DVec3::Y).normalize_or_zero();
    if body.is_ground(support) {
        return Some(GroundContact { normal: support, ..lowest.into() });
    }
    step_top(terrain, &lowest).map(|_| lowest.into())
}

/// If a steep `face` belongs to a step, the height of its top. A step has ground in front of it,
/// and ground on it that is at most `step_height` higher.
///
/// ```text
///          |  top ray
///   |    __v____
///   |   |<- face
/// __v___|
/// ```
pub(crate) fn step_top(terrain: &mut Terrain, face: &Contact) -> Option<f64> {
    let body = terrain.body;
    let may_step = body.step_height > 0.0 && matches!(face.source.heft, Heft::Terrain | Heft::Crate);
    let outward = level(face.normal).try_normalize().filter(|_| may_step)?;
    let (tip, rise) = (body.ray_radius(), body.step_height + body.touch());
    let mut ground_below = |from: DVec3, depth: f64| {
        let hit =
            terrain.ray(Purpose::FindStep, from + DVec3::Y * tip, DVec3::NEG_Y * (depth + body.touch()));
        hit.filter(|hit| body.is_ground(hit.normal)).map(|hit| hit.point.y)
    };
    let floor = [2.0 * tip, body.radius]
        .into_iter()
        .find_map(|out| ground_below(face.point + outward * out, rise))?;
    let top = TREAD_DEPTHS.into_iter().find_map(|depth| {
        let from = (face.point - outward * depth * body.radius).with_y(floor + rise + tip);
        ground_below(from, from.y - face.point.y + tip).filter(|&top| top <= floor + rise)
    })?;
    terrain.conclude(Decision::Step);
    Some(top)
}
