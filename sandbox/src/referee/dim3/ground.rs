//! What holds a capsule up, and whether the ground ahead of it is unbroken.

use super::SNUG;
use super::surroundings::{Contact, Placed, Surroundings};
use crate::referee::gait::{self, NEAR, SEAM, STRAIGHT, STRIDE};
use surefoot_controller::glam::DVec3;

/// The radius, in metres, of the ball that feels for the surface itself. It rolls over a seam, and no more.
const FEELER: f64 = 0.01;
/// A normal with less y than this belongs to a wall, which holds nothing up.
pub(super) const UPWARD: f64 = 0.02;
/// A shape that is within this many metres of resting has settled.
const SETTLED: f64 = 1e-4;
const MOST_SETTLING_STEPS: usize = 8;
/// A way heads into a face if the cosine between it and the normal is below minus this.
const HEAD_ON: f64 = 0.002;
/// The ground is followed for no more than this many samples.
const MOST_SAMPLES: f64 = 2048.0;

/// What is under a capsule, within [`NEAR`].
#[derive(Clone, Copy)]
pub(super) enum Footing {
    /// A face or an edge that is not surely too steep.
    Ground(Contact),
    /// The edge or the riser of a step, or a wedge between steep faces.
    Lodged(Contact),
    /// A face that the capsule is free to slide down.
    Steep(Contact),
}

impl Footing {
    pub fn contact(self) -> Contact {
        let (Self::Ground(contact) | Self::Lodged(contact) | Self::Steep(contact)) = self;
        contact
    }
}

/// A stretch of unbroken walkable ground, with room all along it.
pub(super) struct Stretch {
    /// The feet at its end.
    pub end: Placed,
    /// Whether its slope changes by more than a few degrees.
    pub turns: bool,
}

impl Surroundings<'_> {
    pub fn surely_ground(&self) -> f64 {
        gait::surely_ground(self.settings.body.max_slope)
    }

    fn surely_steep(&self) -> f64 {
        gait::surely_steep(self.settings.body.max_slope)
    }

    /// The footing of a capsule that has `faces` within [`NEAR`], the nearest first.
    pub fn footing(&self, faces: &[Contact], seconds: f64) -> Option<Footing> {
        let (under, steep) = (|| faces.iter().filter(|face| face.normal.y > UPWARD), self.surely_steep());
        if let Some(&ground) = under().find(|face| face.normal.y >= steep) {
            return Some(Footing::Ground(ground));
        }
        let face = *under().next()?;
        let is_wedged = steepest_slide(faces).powi(2) <= 1.0 - steep.powi(2);
        let is_lodged = is_wedged || under().any(|face| self.is_step(face, seconds));
        Some(if is_lodged { Footing::Lodged(face) } else { Footing::Steep(face) })
    }

    /// Whether walkable ground begins at a steep `face`, or at most a step above it.
    fn is_step(&self, face: &Contact, seconds: f64) -> bool {
        let (inward, step) =
            (-face.normal.with_y(0.0).normalize(), f64::from(self.settings.body.step_height));
        let leeway = (2.0 * FEELER * gait::grade(self.surely_steep().max(UPWARD))).clamp(FEELER, 2.0 * NEAR);
        [FEELER, self.radius / 3.0, self.radius].into_iter().any(|depth| {
            let above = Placed { feet: face.point + inward * depth + DVec3::Y * (step + leeway), seconds };
            self.ground_below(above, step + 2.0 * leeway, self.surely_steep()).is_some()
        })
    }

    /// The height of the surface within `depth` under a point, if its normal has at least `least_y`.
    pub fn ground_below(&self, point: Placed, depth: f64, least_y: f64) -> Option<f64> {
        let feeler = self.ball(FEELER);
        let (_, surface) = feeler.is_clear(point, 0.0).then(|| feeler.settle(point, depth, UPWARD))??;
        (surface.normal.y >= least_y).then_some(surface.point.y)
    }

    /// Where the shape rests, within `reach` up or down, on the faces whose normals have at least `least_y`.
    /// The distance to a convex part is convex, so Newton's method does not step through one.
    pub fn settle(&self, from: Placed, reach: f64, least_y: f64) -> Option<(Placed, Contact)> {
        let mut here = from;
        for _ in 0..MOST_SETTLING_STEPS {
            let under = self.contacts(here, reach).filter(|contact| contact.normal.y >= least_y);
            let drops = under.map(|contact| (contact.gap.width / contact.normal.y, contact));
            let (drop, contact) = drops.min_by(|a, b| a.0.total_cmp(&b.0))?;
            here.feet.y -= drop;
            if (here.feet.y - from.feet.y).abs() > reach {
                return None;
            } else if drop.abs() < SETTLED {
                return Some((here, contact));
            }
        }
        None
    }

    /// Follows the ground from under `start` along the level `heading`, for `length` as seen from above.
    pub fn follow(&self, start: Placed, heading: DVec3, length: f64) -> Option<Stretch> {
        let steepest = gait::grade(self.surely_ground());
        let samples = (length / STRIDE.max(self.radius / 16.0)).ceil().min(MOST_SAMPLES);
        let (mut here, first) = self.surface(start, heading, 2.0 * NEAR)?;
        let (step, mut turns) = (length / samples, false);
        for _ in 0..samples as u32 {
            let (next, normal) = self.surface(here.moved(heading * step), heading, SEAM + step * steepest)?;
            (here, turns) = (next, turns || normal.dot(first) < STRAIGHT);
        }
        Some(Stretch { end: here, turns })
    }

    /// Whether the surface itself goes on from a `contact`. A capsule rolls over ledges that break it.
    pub fn is_unbroken(&self, contact: &Contact, seconds: f64, heading: DVec3, length: f64) -> bool {
        let feet = contact.point + (contact.normal - DVec3::Y) * FEELER;
        self.ball(FEELER).follow(Placed { feet, seconds }, heading, length).is_some()
    }

    /// Where the shape stands near `at`, and on what normal, if the ground is walkable and nothing is in its way.
    fn surface(&self, at: Placed, heading: DVec3, reach: f64) -> Option<(Placed, DVec3)> {
        let (rest, ground) = self.settle(at, reach, self.surely_ground())?;
        (!self.is_blocked(&self.faces(rest, NEAR), &ground, heading)).then_some((rest, ground.normal))
    }

    /// Whether one of `faces` is in the way along `ground`. A wall that the way only runs beside is not.
    pub fn is_blocked(&self, faces: &[Contact], ground: &Contact, heading: DVec3) -> bool {
        let least_y = self.surely_ground();
        let way = (heading - DVec3::Y * heading.dot(ground.normal) / ground.normal.y).normalize();
        let is_in_the_way = |face: &Contact| {
            let room = if face.normal.y > UPWARD { SNUG } else { -SNUG / 2.0 };
            face.normal.y < least_y && (face.gap.width < room || face.normal.dot(way) < -HEAD_ON)
        };
        faces.iter().any(is_in_the_way)
    }
}

/// The sine of the steepest way down that `faces` leave open: down one of them, or along a crease of two.
fn steepest_slide(faces: &[Contact]) -> f64 {
    let normals = || faces.iter().map(|face| face.normal);
    let fall_lines = normals().map(|normal| normal * normal.y - DVec3::Y);
    let creases = normals().flat_map(|a| normals().map(move |b| a.cross(b)));
    let ways = fall_lines.chain(creases).filter(|way| way.length() > HEAD_ON).map(DVec3::normalize);
    let open = ways.filter(|way| normals().all(|normal| normal.dot(*way) > -HEAD_ON));
    open.map(|way| -way.y).fold(0.0, f64::max)
}
