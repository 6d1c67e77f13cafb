//! The driver's calls into rapier.

use crate::dim3::baselines::queries::{Mask, Queries, Surface};
use crate::dim3::body::Body;
use crate::dim3::contacts::PARTED;
use crate::dim3::geometry::Heft;
use crate::dim3::{Probe, Purpose, Settings};
use glam::DVec3;
use rapier3d::control::{CharacterCollision, CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::{DefaultQueryDispatcher, PersistentQueryDispatcher};
use rapier3d::prelude::{Ball, Capsule, Collider, ColliderHandle, ContactManifold, Pose};

/// The gap that rapier keeps round its shape, in metres, as in 2D.
const OFFSET: f64 = 0.01;
/// Moves are aimed this many offsets beyond rapier's gap, since at the gap its casts hit by chance.
/// Its shape is smaller than the character by the gap and this, so that the character rests flush.
const LIFT: f64 = 0.2;
/// A zero move leaves an overlap by at most a quarter of the height, so a tick makes up to this many.
const MOST_DEPENETRATIONS: usize = 16;

/// A surface near the capsule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub surface: Surface,
    /// From the character's full capsule; negative inside it.
    pub gap: f64,
}

/// The capsule, for the length of one tick.
pub(super) struct Driver<'a, 'w> {
    pub queries: &'a mut Queries<'w>,
    pub body: Body,
    pub offset: f64,
    pub feet: DVec3,
    pub ground: Option<Touch>,
    pub hit_wall: bool,
    pub hit_ceiling: bool,
    controller: KinematicCharacterController,
    shape: Capsule,
    mask: Mask,
}

impl<'a, 'w> Driver<'a, 'w> {
    pub fn new(queries: &'a mut Queries<'w>, settings: &Settings, feet: DVec3) -> Self {
        let (body, defaults) = (queries.body, KinematicCharacterController::default());
        let offset = (OFFSET * f64::from(settings.length_unit)).min(body.radius / 4.0);
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(offset as f32),
            max_slope_climb_angle: body.max_slope.to_radians(),
            // Below every angle, so that each slope is slippery and the driver alone decides.
            min_slope_slide_angle: -1.0,
            snap_to_ground: None,
            normal_nudge_factor: defaults.normal_nudge_factor * settings.length_unit,
            ..defaults
        };
        let (half_axis, radius) = (body.height / 2.0 - body.radius, body.radius - (1.0 + LIFT) * offset);
        let (shape, mask) = (Capsule::new_y(half_axis as f32, radius as f32), Mask::Blocking);
        Self {
            queries,
            body,
            offset,
            feet,
            ground: None,
            hit_wall: false,
            hit_ceiling: false,
            controller,
            shape,
            mask,
        }
    }

    fn pose(&self) -> Pose {
        Pose::from_translation((self.feet + DVec3::Y * self.body.height / 2.0).as_vec3())
    }

    /// One `move_shape`, cut at the first hit on a surface whose normal `stops` it.
    pub fn slide(&mut self, purpose: Purpose, wanted: DVec3, stops: impl Fn(DVec3) -> bool) -> Option<Touch> {
        let (from, mut first, mut cut) = (self.feet, None, None);
        let moved = self.queries.among(self.mask, |queries| {
            // The time step serves only to carry by a body's velocity, and rapier is shown no bodies.
            self.controller.move_shape(
                0.0,
                queries,
                &self.shape,
                &self.pose(),
                wanted.as_vec3(),
                |collision| {
                    if cut.is_none() {
                        let met = self.met_in(&collision);
                        first = first.or(met.first().copied());
                        let stop = met.into_iter().find(|touch| stops(touch.surface.normal));
                        cut = stop.map(|touch| (touch, collision.translation_applied));
                    }
                },
            )
        });
        self.feet += cut.map_or(moved.translation, |(_, translation)| translation).as_dvec3();
        let stop = cut.map(|(touch, _)| touch);
        self.queries.record(
            purpose,
            Probe::Capsule,
            [from, self.feet],
            stop.or(first).map(|touch| touch.surface),
        );
        stop
    }

    /// The surfaces at a hit, nearest first. A cast's own normal can be 20° off on a mesh.
    fn met_in(&self, collision: &CharacterCollision) -> Vec<Touch> {
        let feet = self.feet + collision.translation_applied.as_dvec3();
        let (low, high) = (feet.y + self.body.radius, feet.y + self.body.height - self.body.radius);
        let on_axis = feet.with_y(f64::from(collision.hit.witness1.y).min(high).max(low));
        self.touches(on_axis, self.offset / 2.0)
    }

    /// The surfaces within `margin` of the capsule around the point `center` of its axis, nearest first.
    /// They are parry's contacts with a ball, which are closed-form on boxes and triangles.
    pub fn touches(&self, center: DVec3, margin: f64) -> Vec<Touch> {
        let (pose, ball) =
            (Pose::from_translation(center.as_vec3()), Ball::new((self.body.radius + margin) as f32));
        let (mut all, mut manifolds) = (Vec::new(), Vec::<ContactManifold>::new());
        self.queries.among(self.mask, |queries| {
            for (collider, solid) in queries.intersect_aabb_conservative(ball.aabb(&pose)) {
                manifolds.clear();
                let relative = pose.inv_mul(solid.position());
                // A shape that parry has no contacts for gives none.
                let _ = DefaultQueryDispatcher.contact_manifolds(
                    &relative,
                    &ball,
                    solid.shape(),
                    0.0,
                    &mut manifolds,
                    &mut None,
                );
                all.extend(manifolds.iter().filter_map(|manifold| {
                    let gap = f64::from(manifold.find_deepest_contact()?.dist) + margin;
                    let normal = -manifold.local_n1.as_dvec3().try_normalize()?;
                    let point = center - normal * (self.body.radius + gap);
                    Some(Touch { surface: Surface { collider, point, normal }, gap })
                }));
            }
        });
        without_seams(all, self.body.slop)
    }

    /// The move that takes the capsule from rapier's gap to where it rests on `touch`.
    pub fn lift_from(&self, touch: Touch) -> DVec3 {
        touch.surface.normal * (-touch.gap).clamp(0.0, self.offset)
    }

    /// Goes `by` what `platform` moved.
    pub fn carry(&mut self, platform: ColliderHandle, by: DVec3) {
        self.seeing(self.weighty(Some(platform)), |driver| driver.slide(Purpose::Ride, by, |_| false));
    }

    /// A zero move, which is the only kind that makes rapier leave an overlap. Returns whether the capsule moved.
    pub fn leave_overlap(&mut self) -> bool {
        let from = self.feet;
        self.seeing(self.weighty(None), |driver| driver.slide(Purpose::LeaveOverlap, DVec3::ZERO, |_| false));
        self.feet != from
    }

    /// The characters and pushable bodies that are near either end of the capsule, or its middle.
    pub fn neighbours(&mut self) -> Vec<Touch> {
        let Body { radius, height, .. } = self.body;
        let centers = [radius, height / 2.0, height - radius].map(|up| self.feet + DVec3::Y * up);
        let touches = self
            .seeing(Mask::Neighbours, |driver| centers.map(|center| driver.touches(center, PARTED * radius)));
        touches.into_iter().flatten().collect()
    }

    /// Whether the capsule could grow to `height`.
    pub fn has_headroom(&self, height: f32) -> bool {
        let head = self.body.headroom(self.feet, height);
        let ends = [head.base, head.base + DVec3::Y * head.length].map(|end| end.as_vec3());
        let shape = Capsule::new(ends[0], ends[1], (self.body.radius - self.offset / 2.0) as f32);
        self.queries
            .among(Mask::Blocking, |queries| queries.intersect_shape(Pose::IDENTITY, &shape).next().is_none())
    }

    fn weighty(&self, left_out: Option<ColliderHandle>) -> Mask {
        Mask::Weighty { shoulders: self.body.shoulders(self.feet).y as f32, left_out }
    }

    fn seeing<T>(&mut self, mask: Mask, call: impl FnOnce(&mut Self) -> T) -> T {
        self.mask = mask;
        let result = call(self);
        self.mask = Mask::Blocking;
        result
    }

    /// Leaves every overlap. If a moving solid leaves no room, the capsule stays at `start`. Returns whether it is so crushed.
    pub fn depenetrate(&mut self, start: DVec3, was_crushed: bool) -> bool {
        // A crushed character takes only room that is near, or it would come out on the crusher's far side.
        let most = if was_crushed { 1 } else { MOST_DEPENETRATIONS };
        let (from, mut has_moved) = (self.feet, false);
        for _ in 0..most {
            let distance = self.feet.distance(from);
            has_moved |= self.leave_overlap();
            // It is free, or two solids push it back and forth.
            if self.feet.distance(from) <= distance + self.body.slop {
                break;
            }
        }
        let is_crushed = has_moved && self.is_squeezed(was_crushed);
        if is_crushed {
            self.feet = start;
        }
        is_crushed
    }

    /// Whether rapier's shape is inside a solid, with a moving solid at hand or a crush going on.
    fn is_squeezed(&self, was_crushed: bool) -> bool {
        let bodies = self.queries.world.queries.bodies;
        let can_move = |solid: &Collider| {
            solid.parent().and_then(|body| bodies.get(body)).is_some_and(|body| !body.is_fixed())
        };
        let around = Capsule { radius: (self.body.radius + self.offset) as f32, ..self.shape };
        self.queries.among(self.weighty(None), |queries| {
            (was_crushed || queries.intersect_shape(self.pose(), &around).any(|(_, solid)| can_move(solid)))
                && queries
                    .intersect_shape(self.pose(), &self.shape)
                    .any(|(solid, _)| self.queries.heft(solid) != Heft::Crate)
        })
    }
}

/// Sorts `touches`, nearest first, and drops each that lies in the plane of a nearer one, as the edge of the next tile does.
fn without_seams(mut touches: Vec<Touch>, slop: f64) -> Vec<Touch> {
    touches.sort_by(|a, b| a.gap.total_cmp(&b.gap));
    let mut kept: Vec<Touch> = Vec::new();
    for touch in touches {
        if kept
            .iter()
            .all(|Touch { surface, .. }| (touch.surface.point - surface.point).dot(surface.normal) > slop)
        {
            kept.push(touch);
        }
    }
    kept
}
