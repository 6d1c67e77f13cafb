//! Moving at the motor's speed, along the ground and through the air.
//!
//! `move_shape` projects a move onto the slope that it hits, so a level move comes out short uphill and,
//! once snapped, long downhill. The driver aims each move along the ground instead, and spends what a
//! change of slope or a wall cut off on a further move.

use super::calls::{Driver, Touch};
use crate::dim3::Purpose;
use crate::dim3::baselines::queries::Mask;
use crate::dim3::free::along_ground;
use crate::dim3::geometry::{Planes, level};
use glam::DVec3;

/// The most moves in one walk, or in one pass through the air.
const MOST_MOVES: usize = 12;
/// A move is done when it is within this share of its length.
const LENGTH_TOLERANCE: f64 = 0.01;
/// A face that leans against a move by less than this sine, about 1°, is left to rapier to slide along.
const LEAST_LEAN: f64 = 0.02;
/// A step's face with a normal lower than this is too upright to roll over. The capsule is lifted until it is twice this.
const UPRIGHT: f64 = 0.1;
/// A snap may lengthen a stride by a step and this many offsets before it shows as a jolt.
const LONGEST_SNAP: f64 = 4.0;

impl Driver<'_, '_> {
    /// Walks the level distance `wanted`, measured along the ground.
    pub fn walk(&mut self, wanted: DVec3) {
        let (mut left, mut walls, mut off_wall) = (wanted, Planes::default(), DVec3::ZERO);
        for _ in 0..MOST_MOVES {
            let Some(ground) = self.ground else { break };
            let (from, aim) = (self.feet, along_ground(left, ground.surface.normal, &walls));
            if aim.length() <= LENGTH_TOLERANCE * wanted.length() {
                break;
            }
            let stop = self.stride(aim, self.lift_from(ground) + std::mem::take(&mut off_wall));
            left *= (1.0 - (self.feet - from).length() / aim.length()).max(0.0);
            match stop {
                Some(face) if self.body.is_ground(face.surface.normal) => self.ground = Some(face),
                Some(face) if !self.step_onto(face) => {
                    walls.block(face.surface.normal);
                    (self.hit_wall, off_wall) = (true, level(self.lift_from(face)));
                    self.ground = self.ground.or(Some(ground));
                }
                None if self.is_jammed(from, aim) => break,
                _ => {}
            }
        }
        // rapier's casts now and then miss a long face, and let the capsule in.
        self.leave_overlap();
        self.snap_to_ground(0.0);
    }

    /// A walk that leaves a ledge level, and does not roll down round its edge.
    pub fn dash(&mut self, wanted: DVec3) {
        let (from, hit_wall) = (self.feet, self.hit_wall);
        self.walk(wanted);
        if self.feet.y >= from.y - self.body.touch() {
            return;
        }
        let (base, depth) = (self.feet + DVec3::Y * self.body.radius, self.body.deepest_ground());
        // One ray could fall into a crack.
        let is_over_ground = [0.0, 0.3, 0.7].into_iter().any(|radii| {
            let from = base + wanted.normalize_or_zero() * radii * self.body.radius;
            let under = self.queries.ray(Purpose::FindGround, Mask::Blocking, from, DVec3::NEG_Y, depth);
            under.is_some_and(|it| self.body.is_ground(it.normal))
        });
        if !is_over_ground {
            (self.feet, self.ground, self.hit_wall) = (from, None, hit_wall);
            self.fly(wanted, 0.0);
        }
    }

    /// One move along the ground, and down onto it. The snap past a crest lengthens a move, so one that
    /// came out too long is made again, shorter. Returns the face that cut it short.
    fn stride(&mut self, aim: DVec3, lift: DVec3) -> Option<Touch> {
        let from = self.feet;
        let stop = self.move_and_snap(aim, lift);
        let (end, ground, share) = (self.feet, self.ground, aim.length() / self.feet.distance(from));
        if share >= 1.0 - LENGTH_TOLERANCE || end.y - from.y >= aim.y {
            return stop;
        }
        self.feet = from;
        let shorter = self.move_and_snap(aim * share, lift);
        let is_gentle = |end: DVec3| {
            end.distance(from) <= aim.length() + self.body.step_height + LONGEST_SNAP * self.offset
        };
        if self.ground.is_some() && is_gentle(self.feet) {
            shorter
        } else if is_gentle(end) {
            (self.feet, self.ground) = (end, ground);
            stop
        } else {
            // A drop that no stride is short enough for is a fall.
            (self.feet, self.ground) = (from, None);
            self.advance(Purpose::Sideways, aim, lift)
        }
    }

    fn move_and_snap(&mut self, aim: DVec3, lift: DVec3) -> Option<Touch> {
        let (from, body) = (self.feet, self.body);
        let stop = self.advance(Purpose::Sideways, aim, lift);
        let drop = body.steepest_drop(aim.length()).min(body.radius).max(body.step_height);
        self.snap_to_ground(drop + (self.feet.y - from.y).max(0.0) + self.offset);
        stop
    }

    /// One move by `aim` and `lift`, cut at the first face that leans against `aim`.
    fn advance(&mut self, purpose: Purpose, aim: DVec3, lift: DVec3) -> Option<Touch> {
        self.slide(purpose, aim + lift, |normal| normal.dot(aim) < -LEAST_LEAN * aim.length())
    }

    /// If `face` belongs to a step, makes its edge the ground, so that the capsule rolls over it at walking speed.
    fn step_onto(&mut self, face: Touch) -> bool {
        let (body, start) = (self.body, self.feet);
        if face.surface.point.y > start.y + body.step_height + self.offset {
            return false;
        }
        let Some(top) = self.step_top(face.surface) else { return false };
        let mut edge = face;
        if face.surface.normal.y < UPRIGHT {
            let lift = top - start.y - body.radius * (1.0 - 2.0 * UPRIGHT);
            if self.advance(Purpose::Vertical, DVec3::Y * lift.max(0.0), self.lift_from(face)).is_some() {
                self.feet = start;
                return false;
            }
            edge.surface.normal = (level(face.surface.normal) + DVec3::Y * 2.0 * UPRIGHT).normalize();
        }
        self.ground = Some(edge);
        true
    }

    /// Moves `across`, and then up by `rise`. The passes are apart so that a push at a steep slope does not climb it.
    pub fn fly(&mut self, across: DVec3, rise: f64) {
        let (body, start) = (self.body, self.feet);
        self.ground = None;
        self.glide(Purpose::Sideways, across, |driver, faces, normal| {
            if !body.is_ground(normal) && !body.is_ceiling(normal) {
                faces.block(level(normal).normalize_or_zero());
                driver.hit_wall = true;
            }
            false
        });
        if rise > 0.0 {
            // Sliding up a slope has already made that much of the rise.
            let left = (rise - (self.feet.y - start.y).max(0.0)).max(0.0);
            self.glide(Purpose::Vertical, DVec3::Y * left, |driver, faces, _| {
                driver.hit_ceiling = body.is_ceiling(faces.resistance());
                driver.hit_ceiling
            });
        } else {
            self.glide(Purpose::Vertical, DVec3::Y * rise, |driver, _, _| driver.find_ground());
        }
        // A fall that rapier's cast let into the ground has landed too.
        if (self.leave_overlap() && rise <= 0.0) || self.ground.is_some() {
            self.snap_to_ground(0.0);
        }
    }

    /// Moves by `wanted`, along each face that it meets, until one `ends` the move.
    fn glide(
        &mut self,
        purpose: Purpose,
        wanted: DVec3,
        ends: impl Fn(&mut Self, &mut Planes, DVec3) -> bool,
    ) {
        let (mut left, mut faces, mut lift) = (wanted, Planes::default(), DVec3::ZERO);
        for _ in 0..MOST_MOVES {
            let (from, aim) = (self.feet, faces.slide(left));
            if aim.length() <= LENGTH_TOLERANCE * wanted.length() {
                break;
            }
            let stop = self.advance(purpose, aim, lift);
            left *= (1.0 - (self.feet - from).dot(aim) / aim.length_squared()).clamp(0.0, 1.0);
            lift = stop.map_or(DVec3::ZERO, |face| self.lift_from(face));
            if let Some(face) = stop {
                faces.block(face.surface.normal);
                if ends(self, &mut faces, face.surface.normal) {
                    break;
                }
            } else if self.is_jammed(from, aim) {
                break;
            }
        }
    }

    /// Whether a move by `aim` got nowhere, as inside a solid. Another would cost as much, and end the same way.
    fn is_jammed(&self, from: DVec3, aim: DVec3) -> bool {
        (self.feet - from).dot(aim) <= LENGTH_TOLERANCE * aim.length_squared()
    }
}
