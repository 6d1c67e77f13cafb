//! How the walls that a stride has met turn it aside.

use super::stride::UPRIGHT;
use crate::ColliderId;
use crate::dim3::geometry::{Contact, Planes, level};
use crate::dim3::terrain::Terrain;
use crate::tolerance::SAME_WAY;
use glam::DVec3;
use std::f64::consts::FRAC_1_SQRT_2;

/// The sine of 17°. Ground that falls away along a bank by less than this leads nobody down a step.
const DOWNHILL: f64 = 0.3;
/// Down the foot of a bank, a walk keeps at least this share of its lean along the bank.
const LEAST_DOWN_A_BANK: f64 = 0.5;
/// Up the foot, it goes at no more than this many times that lean.
const MOST_UP_A_BANK: f64 = 3.0;
/// The cosine of 30°. A crease that is tilted further than this, from level and from open ground, is the corner of
/// two banks, and not a gully. It can be stood in, but is not walked into.
const GULLY: f64 = 0.866;

/// The walls that a stride has met.
#[derive(Clone, Copy, Default)]
pub(super) struct Walls {
    planes: Planes,
    pub first: Option<ColliderId>,
    /// The normal of the latest, if they are all one bank, and the capsule stands on an edge beside that.
    bank: Option<DVec3>,
}

impl Walls {
    pub fn meet(&mut self, normal: DVec3, wall: &Contact) {
        self.planes.block(normal);
        self.first.get_or_insert(wall.source.collider);
        self.bank = None;
    }

    /// The normal of the plane to walk on in, if the walls are the sides of a gully that goes on from the `ground` under `feet`.
    pub fn gully(&self, terrain: &mut Terrain, feet: DVec3, ground: DVec3) -> Option<DVec3> {
        let (body, crease) = (terrain.body, self.planes.support());
        let mut is_wedged = || terrain.touches(feet).all(|it| !body.is_ground(it.normal));
        (body.is_ground(crease) && (crease.y.max(crease.dot(ground)) > GULLY || is_wedged()))
            .then_some(crease)
    }

    /// Notes whether the latest wall, which has this `normal`, is a bank beside an edge under `feet`.
    pub fn look_for_bank(&mut self, terrain: &mut Terrain, feet: DVec3, normal: DVec3) {
        let is_bank = normal.y > 0.0 && self.planes.normals().all(|wall| wall.dot(normal) > FRAC_1_SQRT_2);
        self.bank = (is_bank && is_on_edge(terrain, feet, normal)).then_some(normal);
    }

    /// What is left of the level move `wanted`, in the plane of `ground`.
    pub fn steer(&self, wanted: DVec3, ground: DVec3) -> DVec3 {
        along_ground(self.bank.map_or(wanted, |bank| along_foot(wanted, ground, bank)), ground, &self.planes)
    }
}

/// Whether the capsule at `feet` stands on an edge, beside `bank`. A little way downhill, a face would have the same normal.
fn is_on_edge(terrain: &mut Terrain, feet: DVec3, bank: DVec3) -> bool {
    let body = terrain.body;
    let under = terrain.touches(feet).map(|it| it.normal).filter(|it| it.dot(bank) < SAME_WAY);
    let Some(normal) = under.max_by(|a, b| a.y.total_cmp(&b.y)) else { return false };
    DVec3::NEG_Y.reject_from_normalized(normal).try_normalize().is_some_and(|downhill| {
        let further = body.touching(feet + downhill * body.ray_radius());
        terrain.overlaps(further).all(|it| it.normal.dot(normal) < SAME_WAY)
    })
}

/// The level move that `wanted` makes along the foot of `bank`, on the edge of a step where `ground` falls away along that.
///
/// The foot then comes out towards a walk that goes down, and a plain slide along it can stop half way, or turn uphill.
/// So the walk goes the way that it leans along the bank itself, and comes smoothly to rest when it is head on.
///
/// ```text
///   ####### bank ######     Seen from above, with downhill to the right.
///   --.___##############
///      ^  `--.___#######    The walk leans downhill along the bank, and uphill along its foot.
///     /           `--.__ foot
/// ```
fn along_foot(wanted: DVec3, ground: DVec3, bank: DVec3) -> DVec3 {
    let downhill_along = |wall: DVec3| {
        let way = wall.cross(DVec3::Y).normalize_or_zero();
        way * way.dot(ground).signum()
    };
    let (foot, downhill) = (foot_of(bank, ground), downhill_along(bank));
    if ground.dot(downhill) < DOWNHILL || wanted.dot(foot) >= 0.0 {
        return wanted;
    }
    let (way, lean) = (downhill_along(foot), wanted.dot(downhill));
    way * wanted.dot(way).max(lean * if lean > 0.0 { LEAST_DOWN_A_BANK } else { MOST_UP_A_BANK })
}

/// The move in the plane of `ground` that heads as near to `wanted` as the walls allow.
pub(crate) fn along_ground(wanted: DVec3, ground: DVec3, walls: &Planes) -> DVec3 {
    let slide = || {
        let mut outlines = Planes::default();
        walls.normals().for_each(|wall| outlines.block(foot_of(wall, ground)));
        outlines.slide(wanted)
    };
    let heading = if walls.normals().next().is_some() { slide() } else { wanted };
    heading.with_y(gradient_of(ground).dot(heading)).normalize_or_zero() * heading.length()
}

/// The normal of the line in which a `wall` cuts the plane of `ground`, seen from above.
fn foot_of(wall: DVec3, ground: DVec3) -> DVec3 {
    (level(wall) + gradient_of(ground) * wall.y).normalize_or_zero()
}

fn gradient_of(ground: DVec3) -> DVec3 {
    -level(ground) / ground.y.max(UPRIGHT / 2.0)
}
