//! What counts as standing: ground, a wedge between steep faces, or the edge of a step.

use super::step::{Step, rolled_onto};
use crate::ColliderId;
use crate::dim3::Purpose;
use crate::dim3::body::Body;
use crate::dim3::geometry::{Contact, Heft, Planes, level};
use crate::dim3::terrain::Terrain;
use glam::DVec3;

/// Radii a second at which a walk must cross a ridge. Any slower, and it would stand on the steep side.
const LEAST_CROSSING_SPEED: f64 = 1.0;

/// A contact whose normal has no more y than this is beside the capsule, and holds nothing up.
const LEAST_SUPPORT: f64 = 0.01;

/// What a capsule stands on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroundContact {
    /// The plane to walk in. On the edge of a step it is steeper than any ground.
    pub normal: DVec3,
    pub collider: ColliderId,
    pub heft: Heft,
    /// If this is the side of a low ridge, which is only walked over, the unit direction in which that runs.
    pub ridge: Option<DVec3>,
}

impl From<Contact> for GroundContact {
    fn from(Contact { normal, source, .. }: Contact) -> Self {
        Self { normal, collider: source.collider, heft: source.heft, ridge: None }
    }
}

impl GroundContact {
    /// Whether the capsule can rest here.
    pub fn is_firm(&self) -> bool {
        self.ridge.is_none()
    }

    /// Whether this holds up a character that walks at `velocity`.
    pub fn bears(&self, body: &Body, velocity: DVec3) -> bool {
        self.ridge.is_none_or(|ridge| {
            level(ridge).normalize_or_zero().cross(velocity).y.abs() >= LEAST_CROSSING_SPEED * body.radius
        })
    }
}

/// What holds the capsule up at `feet`, if anything does.
pub(crate) fn find_ground(terrain: &mut Terrain, feet: DVec3) -> Option<GroundContact> {
    let body = terrain.body;
    // A pebble that rolls against the feet must not take the place of the floor, and carry them off.
    let rank = |contact: &Contact| (contact.source.heft == Heft::Pebble, contact.distance);
    let (mut planes, mut ground) = (Planes::default(), None::<Contact>);
    // The two contacts that are most under the capsule. The first may be a bank, and the second a step beside it.
    let mut lowest = [None::<Contact>; 2];
    for contact in terrain.touches(feet) {
        // A steep face that is only nearly touched leaves a gap to slip through. It makes no wedge, and no step.
        if contact.distance <= body.radius + body.slop {
            let is_beside = contact.normal.y.abs() <= LEAST_SUPPORT;
            planes.block(if is_beside { level(contact.normal).normalize() } else { contact.normal });
            let is_lower =
                |than: Option<Contact>| contact.normal.y > than.map_or(LEAST_SUPPORT, |it| it.normal.y);
            if is_lower(lowest[0]) {
                lowest = [Some(contact), lowest[0]];
            } else if is_lower(lowest[1]) {
                lowest[1] = Some(contact);
            }
        }
        if body.is_ground(contact.normal) && ground.is_none_or(|best| rank(&contact) < rank(&best)) {
            ground = Some(contact);
        }
    }
    if let Some(ground) = ground {
        return Some(ground.into());
    }
    let [lowest, next] = lowest;
    let lowest = lowest?;
    // The faces together push back with whatever part of a fall they do not let slide.
    let support = planes.support();
    if body.is_ground(support) {
        return Some(GroundContact { normal: support, ..lowest.into() });
    }
    let step = |terrain: &mut Terrain, face: Contact| Step::at(terrain, &face).map(|step| step.footing);
    step(terrain, lowest)
        .or_else(|| rolled_onto(terrain, &lowest))
        .or_else(|| step(terrain, next?).filter(GroundContact::is_firm))
}

/// The surface within `depth` under `from`. A ray that only grazes an edge is cast again, squarely onto
/// it, so a row of rays that are their own width apart finds ground on the thinnest fence.
pub(crate) fn surface_below(
    terrain: &mut Terrain,
    purpose: Purpose,
    from: DVec3,
    depth: f64,
) -> Option<Contact> {
    let (body, down) = (terrain.body, DVec3::NEG_Y * depth);
    let hit = terrain.ray(purpose, from, down)?;
    if hit.is_inside() || body.is_ground(hit.normal) {
        return Some(hit);
    }
    terrain
        .ray(purpose, hit.point.with_y(from.y), down)
        .filter(|edge| body.is_ground(edge.normal))
        .or(Some(hit))
}
