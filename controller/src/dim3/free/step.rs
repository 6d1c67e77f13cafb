//! Telling a step from a wall.
//!
//! A step is a steep face with a *floor* in front of it and a *lip* at most `step_height` above that floor.
//! Both heights are taken at the face, so the ground may slope on either side.
//!
//! ```text
//!            | | |  rays, until one finds the lip
//!        | | v v_v____ tread
//!        | | / lip
//!  ______v_v/ <- face
//!  floor
//! ```

use super::{GroundContact, surface_below};
use crate::dim3::geometry::{Capsule, Contact, Heft, level};
use crate::dim3::terrain::{KnownStep, Terrain};
use crate::dim3::{Decision, Purpose};
use crate::tolerance::{GRAZE, JOLT, TOE};
use glam::DVec3;

/// The lip and the floor are each looked for with up to this many rays, which span two radii.
const RAYS_IN_A_ROW: u32 = 9;
/// The tangent of 50°. Steps that are no steeper than that, or than ground, are stairs however narrow they are.
const STAIR_PITCH: f64 = 1.2;
/// Steeper ones need treads that are over this many radii wide.
const NARROWEST_TREAD: f64 = 0.2;

/// Something low enough to walk over.
pub(crate) struct Step {
    /// The height of the lip.
    pub top: f64,
    /// How the face holds the capsule up. With no tread behind it, it is the side of a ridge.
    pub footing: GroundContact,
}

impl Step {
    /// The step that a steep `face` belongs to.
    pub fn at(terrain: &mut Terrain, face: &Contact) -> Option<Self> {
        let KnownStep { top, has_tread, .. } = recall(terrain, face).or_else(|| examine(terrain, face))?;
        let ridge = (!has_tread).then(|| face.inward().cross(DVec3::Y));
        Some(Self { top, footing: GroundContact { ridge, ..(*face).into() } })
    }

    /// Whether a steep `face` belongs to a step, or would if there were room to stand on it.
    pub fn is_low(terrain: &mut Terrain, face: &Contact) -> bool {
        recall(terrain, face).is_some()
            || Lip::of(terrain, face)
                .is_some_and(|lip| lip.is_clear(terrain) || has_tread(terrain, face.point, lip.outward))
    }
}

/// The latest step of this tick, if `face` is the very same place. A capsule that rolls over an edge asks many times.
/// Even a little way along the edge the answer can change, and a rehearsal has to see that.
fn recall(terrain: &Terrain, face: &Contact) -> Option<KnownStep> {
    terrain.step.filter(|known| {
        known.face.point.distance(face.point) < GRAZE * terrain.body.radius
            && known.face.inward().distance(face.inward()) < GRAZE
    })
}

fn examine(terrain: &mut Terrain, face: &Contact) -> Option<KnownStep> {
    let lip = Lip::of(terrain, face)?;
    let has_tread = has_tread(terrain, face.point, lip.outward);
    if !(has_tread || lip.is_clear(terrain))
        || is_too_shallow(terrain, face.point.with_y(lip.top))
        || lip.is_in_a_wall(terrain)
    {
        return None;
    }
    terrain.conclude(Decision::Step);
    terrain.step = Some(KnownStep { face: *face, top: lip.top, has_tread });
    terrain.step
}

/// The first ground over a steep face.
struct Lip {
    ground: Contact,
    /// The height at which that begins.
    top: f64,
    /// The level direction that the face looks in.
    outward: DVec3,
}

impl Lip {
    /// The lip of `face`, if it is within a step of the floor before it.
    fn of(terrain: &mut Terrain, face: &Contact) -> Option<Self> {
        let body = terrain.body;
        let may_step = body.step_height > 0.0 && matches!(face.source.heft, Heft::Terrain | Heft::Crate);
        let outward = level(face.normal).try_normalize().filter(|_| may_step)?;
        let highest = floor_before(terrain, face.point, outward)? + body.step_height + body.touch();
        find_lip(terrain, face.point, outward, highest)
    }

    /// Whether it is one of the ledges of a stepped wall: it is too narrow for a tread, and what rises behind it is
    /// steeper than stairs.
    fn is_in_a_wall(&self, terrain: &mut Terrain) -> bool {
        let body = terrain.body;
        let mut meets_face = |height: f64, depth: f64| {
            let from = self.ground.point + DVec3::Y * (height + TOE * body.metre);
            let hit = terrain.ray_of(2.0 * body.touch(), Purpose::FindStep, from, self.outward * -depth);
            hit.is_some_and(|it| it.source.heft == Heft::Terrain && !body.is_ground(it.normal))
        };
        let run = body.step_height / body.steepest_drop(1.0).max(STAIR_PITCH);
        meets_face(0.0, NARROWEST_TREAD * body.radius) && meets_face(body.step_height, run)
    }

    /// Whether the capsule's lower end fits on it.
    fn is_clear(&self, terrain: &mut Terrain) -> bool {
        let (body, Contact { point, normal, .. }) = (terrain.body, self.ground);
        let on_lip = Capsule::sphere(point + normal * body.radius, body.radius - body.touch());
        terrain.overlaps(on_lip).next().is_none()
    }
}

/// Whether a wall that is no step itself is so near to the point `lip` that the capsule cannot roll far enough onto that
/// to stand with a toe to spare, as on a skirting board.
fn is_too_shallow(terrain: &mut Terrain, lip: DVec3) -> bool {
    let body = terrain.body;
    // From the lip to the middle of the capsule's lower end, as that first stands.
    let to_middle = DVec3::new(body.steepest_drop(1.0), 1.0, 0.0).normalize() * body.radius;
    let depth = body.radius - to_middle.x + TOE * body.metre;
    let over_lip = lip + DVec3::Y * to_middle.y.max(body.step_height + depth);
    terrain
        .overlaps(Capsule::sphere(over_lip, depth - body.touch()))
        .any(|it| it.source.heft == Heft::Terrain)
}

/// The height of the nearest ground in front of the point `face` that is within a step of it.
fn floor_before(terrain: &mut Terrain, face: DVec3, outward: DVec3) -> Option<f64> {
    let (body, width) = (terrain.body, 2.0 * terrain.body.ray_radius());
    (1..RAYS_IN_A_ROW).find_map(|ray| {
        let from = face + (outward * f64::from(ray) + DVec3::Y) * width;
        let floor = ground_face_below(terrain, from, body.step_height + 2.0 * width, outward)?;
        let height = floor.height_at(from - outward * width).max(floor.point.y);
        (face.y <= height + body.step_height + body.touch()).then_some(height)
    })
}

/// The lip behind the point `face`, if that is not over `highest`.
fn find_lip(terrain: &mut Terrain, face: DVec3, outward: DVec3, highest: f64) -> Option<Lip> {
    let (body, mut riser) = (terrain.body, face);
    for ray in 0..RAYS_IN_A_ROW {
        let from = (face - outward * 2.0 * body.ray_radius() * f64::from(ray)).with_y(highest + body.radius);
        let hit = surface_below(terrain, Purpose::FindStep, from, from.y - riser.y)?;
        if body.is_ground(hit.normal) {
            // A tread may rise from its lip. The normal of an edge that the ray grazed only seems to say so.
            let inside = hit.point + (DVec3::Y - outward) * 2.0 * body.ray_radius();
            let tread = if hit.point.y > highest {
                terrain.ray_of(2.0 * body.touch(), Purpose::FindStep, inside, DVec3::NEG_Y * body.radius)
            } else {
                None
            };
            let tread = tread.filter(|it| body.is_ground(it.normal) && it.normal.y > hit.normal.y);
            let top = tread.unwrap_or(hit).height_at(riser).min(hit.point.y).max(riser.y);
            return (top <= highest).then_some(Lip { ground: hit, top, outward });
        }
        riser = Some(hit.point).filter(|point| !hit.is_inside() && point.y <= highest)?;
    }
    None
}

/// Whether a walkable face with room for a toe lies close behind the point `face`.
fn has_tread(terrain: &mut Terrain, face: DVec3, outward: DVec3) -> bool {
    let body = terrain.body;
    let (rise, toe) = (body.step_height + body.touch(), TOE * body.metre);
    let above = |depth: f64| face - outward * depth + DVec3::Y * rise;
    let is_tread = |terrain: &mut Terrain, depth: f64, drop: f64| {
        let (from, down) = (above(depth), rise + drop);
        ground_face_below(terrain, from, down, -outward).is_some()
            && terrain
                .ray_of(toe, Purpose::FindStep, from + DVec3::Y * toe, DVec3::NEG_Y * down)
                .is_some_and(|foot| body.is_ground(foot.normal))
    };
    // At once, where it may slope away. Or past a rounded edge or a bevel, which rise to it: ground that is lower lies
    // behind a ridge. Ground that a gap parts from the face is no tread either.
    let drop = body.steepest_drop(2.0 * toe).min(JOLT * body.metre);
    is_tread(terrain, toe, drop)
        || is_tread(terrain, body.radius / 3.0, body.touch())
        || (is_tread(terrain, body.radius, body.touch())
            && terrain
                .ray(Purpose::FindStep, above(body.radius / 2.0), DVec3::NEG_Y * (rise + drop))
                .is_some())
}

/// The footing on a steep contact, if that is on an edge that is ground once the capsule has rolled a toe's length onto it.
pub(super) fn rolled_onto(terrain: &mut Terrain, edge: &Contact) -> Option<GroundContact> {
    let body = terrain.body;
    let uphill = DVec3::Y.reject_from_normalized(edge.normal).normalize_or_zero();
    let rolled = (edge.normal * body.radius + uphill * TOE * body.metre).normalize();
    let ball = Capsule::sphere(edge.point + rolled * body.radius, body.radius + body.slop);
    if edge.source.heft != Heft::Terrain || !body.is_ground(rolled) {
        return None;
    }
    let from_edge = |it: &Contact| it.point.distance(edge.point);
    let ground = terrain
        .overlaps(ball)
        .filter(|it| it.source.collider == edge.source.collider && body.is_ground(it.normal))
        .min_by(|a, b| from_edge(a).total_cmp(&from_edge(b)))?;
    // Both normals are square to the edge, which may itself slope.
    let ridge = edge.normal.cross(ground.normal).normalize_or_zero();
    Some(GroundContact { ridge: Some(ridge), ..(*edge).into() })
}

/// The walkable face within `depth` under `from`. Three thin rays, one of them a little way `across` and one to the
/// side, must all find ground, so that neither an edge nor a ridge passes for a face.
fn ground_face_below(terrain: &mut Terrain, from: DVec3, depth: f64, across: DVec3) -> Option<Contact> {
    let (body, thickness) = (terrain.body, 2.0 * terrain.body.touch());
    let mut ground_below = |from: DVec3| {
        let hit =
            terrain.ray_of(thickness, Purpose::FindStep, from + DVec3::Y * thickness, DVec3::NEG_Y * depth);
        hit.filter(|hit| body.is_ground(hit.normal))
    };
    let ground = ground_below(from)?;
    let mut others = [across, across + across.cross(DVec3::Y)].into_iter();
    others.all(|way| ground_below(from + way * 2.0 * thickness).is_some()).then_some(ground)
}
