//! Controller2D as Sebastian Lague's tutorial has it.
//!
//! 1. Apply gravity and the jump; collisions change the move, never the velocity.
//! 2. If falling, look for a slope to descend under the trailing corner.
//! 3. Cast the side fan; its lowest ray climbs slopes.
//! 4. Cast the vertical fan, and while climbing look ahead for a change of slope.

use super::{Cast, Found, Step, angle_of};
use crate::dim2::terrain::Bounds;
use crate::dim2::{Contacts, Decision, Purpose};
use glam::DVec2;

/// Runs one tick and returns where the centre ends.
pub(in crate::dim2) fn advance(mut step: Step<'_>) -> DVec2 {
    let (arc, velocity) = (step.arc(), &mut step.memory.velocity);
    if step.contacts.above || step.contacts.below {
        velocity.y = 0.0;
    }
    if step.jumps {
        velocity.y = arc.launch_speed;
    }
    velocity.y -= arc.gravity * step.dt as f32;
    velocity.x = step.run_speed;
    let wanted = velocity.as_dvec2() * step.dt;
    step.gather(wanted);

    let mut fans = Fans::new(step, wanted);
    if fans.motion.y < 0.0 {
        fans.descend();
    }
    if fans.motion.x != 0.0 {
        fans.side_rays();
    }
    if fans.motion.y != 0.0 {
        fans.vertical_rays();
    }
    fans.step.memory.normal = fans.step.contacts.ground_normal;
    fans.step.centre + fans.motion
}

/// Unity's sign, which is 1 for zero.
fn sign(value: f64) -> f64 {
    if value >= 0.0 { 1.0 } else { -1.0 }
}

struct Fans<'a> {
    step: Step<'a>,
    /// The box that the rays start on.
    inner: Bounds,
    skin: f64,
    max_climb: f64,
    max_descend: f64,
    wanted: DVec2,
    motion: DVec2,
}

impl<'a> Fans<'a> {
    fn new(step: Step<'a>, wanted: DVec2) -> Self {
        let (rays, max_slope) = (step.settings.rays, step.settings.body.max_slope);
        let skin = f64::from(rays.skin);
        *step.contacts = Contacts::default();
        Self {
            inner: Bounds::around(step.centre, step.half() - skin),
            skin,
            max_climb: f64::from(rays.max_climb_angle.unwrap_or(max_slope)),
            max_descend: f64::from(rays.max_descend_angle.unwrap_or(max_slope)),
            wanted,
            motion: wanted,
            step,
        }
    }

    fn slope(&self) -> f64 {
        angle_of(self.step.contacts.ground_normal)
    }

    fn side_x(&self, direction: f64) -> f64 {
        if direction > 0.0 { self.inner.max.x } else { self.inner.min.x }
    }

    fn ray(&mut self, purpose: Purpose, from: DVec2, direction: DVec2, length: f64) -> Option<Found> {
        let cast = Cast { from, half: DVec2::ZERO, direction, length };
        let found = self.step.hits(cast).min_by(|a, b| a.distance.total_cmp(&b.distance));
        let limit = self.max_climb;
        self.step.record(purpose, cast, found, |found| match found.angle() {
            _ if direction.y > 0.0 => Decision::Ceiling,
            angle if direction.y < 0.0 || angle <= limit => Decision::Ground { angle: angle as f32 },
            angle => Decision::Wall { angle: angle as f32, limit: limit as f32 },
        });
        found
    }

    fn descend(&mut self) {
        let (direction, run) = (sign(self.motion.x), self.motion.x.abs());
        let from = DVec2::new(self.side_x(-direction), self.inner.min.y);
        // The tutorial's ray is endless, but no hit beyond this length passes the test below.
        let length = 2.0 * self.skin + run * libm::tan(self.max_descend.to_radians());
        let Some(found) = self.ray(Purpose::FindGround, from, DVec2::NEG_Y, length) else { return };
        let (angle, (sin, cos)) = (found.angle(), libm::sincos(found.angle().to_radians()));
        let falls_away = angle > 0.0 && angle <= self.max_descend && sign(found.normal.x) == direction;
        if falls_away && found.distance - self.skin <= run * sin / cos {
            self.motion = DVec2::new(direction * run * cos, self.motion.y - run * sin);
            let contacts = &mut *self.step.contacts;
            (contacts.ground_normal, contacts.descending, contacts.below) =
                (found.normal.as_vec2(), true, true);
        }
    }

    fn side_rays(&mut self) {
        let (direction, count) = (sign(self.motion.x), self.step.settings.rays.horizontal_rays.max(2));
        let spacing = (self.inner.max.y - self.inner.min.y) / f64::from(count - 1);
        let mut max_distance = self.motion.x.abs() + self.skin;
        for index in 0..count {
            let from = DVec2::new(self.side_x(direction), self.inner.min.y + f64::from(index) * spacing);
            let Some(found) = self.ray(Purpose::Sideways, from, DVec2::X * direction, max_distance) else {
                continue;
            };
            if index == 0 && found.angle() <= self.max_climb {
                self.climb(found, direction);
            }
            if !self.step.contacts.climbing || found.angle() > self.max_climb {
                self.motion.x = direction * (found.distance - self.skin);
                max_distance = found.distance;
                if self.step.contacts.climbing {
                    self.motion.y = self.motion.x.abs() * libm::tan(self.slope().to_radians());
                }
                (self.step.contacts.left, self.step.contacts.right) = (direction < 0.0, direction > 0.0);
            }
        }
    }

    fn climb(&mut self, slope: Found, direction: f64) {
        if std::mem::take(&mut self.step.contacts.descending) {
            self.motion = self.wanted;
        }
        let is_new = slope.angle() != angle_of(self.step.memory.normal);
        let approach = if is_new { direction * (slope.distance - self.skin) } else { 0.0 };
        self.motion.x -= approach;
        let (run, (sin, cos)) = (self.motion.x.abs(), libm::sincos(slope.angle().to_radians()));
        if self.motion.y <= run * sin {
            self.motion = DVec2::new(sign(self.motion.x) * run * cos, run * sin);
            let contacts = &mut *self.step.contacts;
            (contacts.ground_normal, contacts.climbing, contacts.below) =
                (slope.normal.as_vec2(), true, true);
        }
        self.motion.x += approach;
    }

    fn vertical_rays(&mut self) {
        let (direction, count) = (sign(self.motion.y), self.step.settings.rays.vertical_rays.max(2));
        let spacing = (self.inner.max.x - self.inner.min.x) / f64::from(count - 1);
        let y = if direction > 0.0 { self.inner.max.y } else { self.inner.min.y };
        let mut max_distance = self.motion.y.abs() + self.skin;
        for index in 0..count {
            let from = DVec2::new(self.inner.min.x + f64::from(index) * spacing + self.motion.x, y);
            if let Some(found) = self.ray(Purpose::Vertical, from, DVec2::Y * direction, max_distance) {
                self.motion.y = direction * (found.distance - self.skin);
                max_distance = found.distance;
                if self.step.contacts.climbing {
                    self.motion.x =
                        sign(self.motion.x) * self.motion.y / libm::tan(self.slope().to_radians());
                }
                (self.step.contacts.below, self.step.contacts.above) = (direction < 0.0, direction > 0.0);
            }
            if self.step.contacts.climbing {
                // The published fault: the vertical rays that follow inherit this sideways reach.
                max_distance = self.motion.x.abs() + self.skin;
                self.look_ahead(max_distance);
            }
        }
    }

    fn look_ahead(&mut self, max_distance: f64) {
        let direction = sign(self.motion.x);
        let from = DVec2::new(self.side_x(direction), self.inner.min.y + self.motion.y);
        let ahead = self.ray(Purpose::LookAhead, from, DVec2::X * direction, max_distance);
        if let Some(found) = ahead.filter(|found| found.angle() != self.slope()) {
            self.motion.x = direction * (found.distance - self.skin);
            self.step.contacts.ground_normal = found.normal.as_vec2();
        }
    }
}
