//! What a game may ask of the world: where a body fits, and what the latest tick touched.
//!
//! A tick only notes the corners of its path. The answers are worked out from those when they are asked for.

use super::{Role, World};
use crate::Trigger;
use crate::dim3::body::Body;
use crate::dim3::geometry::{Capsule, Contact};
use crate::dim3::terrain::Terrain;
use crate::dim3::wall::{Hold, SAME_WALL};
use crate::dim3::{Hit, Scratch, Settings, Up};
use crate::tolerance::SAME_WAY;
use glam::DVec3;

/// The way that a tick took, in the character's frame.
#[derive(Clone, Debug, Default)]
pub(in crate::dim3) struct Path {
    /// The feet at the start, wherever something turned them, and at the end. Empty if no time passed.
    pub corners: Vec<DVec3>,
    /// The body before the tick and after it.
    bodies: Option<[Body; 2]>,
    /// The wall that it holds at the end, an arm's length away.
    pub hold: Option<Hold>,
    pub up: Up,
    dt: f32,
    was_placed: bool,
}

impl Path {
    pub fn begin(&mut self, feet: DVec3, body: Body, up: Up, dt: f32, was_placed: bool) {
        self.corners.clear();
        self.corners.push(feet);
        (self.bodies, self.hold, self.up, self.dt, self.was_placed) =
            (Some([body; 2]), None, up, dt, was_placed);
    }

    pub fn end(&mut self, feet: DVec3, height: f32, hold: Option<Hold>) {
        self.corners.push(feet);
        (self.bodies, self.hold) =
            (self.bodies.map(|[before, _]| [before, before.with_height(height)]), hold);
    }

    /// The body that made the move: a character crouches before it moves, and stands up after.
    fn mover(&self) -> Option<Body> {
        self.bodies.map(|[before, after]| if before.height < after.height { before } else { after })
    }
}

impl World<'_> {
    /// Whether a character with `settings` has room to stand with its feet at `feet`. To touch a solid is not to be in it.
    ///
    /// ```
    /// # use surefoot_controller::dim3::{Scratch, Settings, World};
    /// # use surefoot_controller::rapier3d::prelude::*;
    /// # let (mut physics, settings, mut scratch) = (PhysicsWorld::new(), Settings::default(), Scratch::default());
    /// physics.colliders.insert(ColliderBuilder::cuboid(1.0, 1.0, 1.0));
    /// physics.step();
    /// let world = World::new(physics.query_pipeline());
    /// assert!(world.fits(Vector::Y, &settings, &mut scratch) && !world.fits(Vector::Y * 0.9, &settings, &mut scratch));
    /// ```
    pub fn fits(&self, feet: impl Into<DVec3>, settings: &Settings, scratch: &mut Scratch) -> bool {
        let (world, body, feet) =
            (self.turned(settings.up), Body::new(settings), settings.up.to_local(feet.into()));
        feet.is_finite() && Terrain::at(body, feet, &world, scratch, 0.0).has_room_for(body.capsule(feet))
    }

    /// Each face that the latest tick with `scratch` touched, in order: its ground, what it ran into, what ran into it,
    /// and the wall that it holds from the shins to the top of the head.
    ///
    /// A crushed character stays where it was, so it may not have reached the solid that the crusher closes on.
    /// A solid that has reached its axis has no nearest face. Its normal is the way that it moves, or else up.
    /// Ask before that scratch serves another tick, and before the next step of the physics.
    ///
    /// ```
    /// # use surefoot_controller::dim3::{Character, Input, Scratch, Settings, World};
    /// # use surefoot_controller::rapier3d::prelude::*;
    /// # let (mut physics, settings, mut scratch) = (PhysicsWorld::new(), Settings::default(), Scratch::default());
    /// let spikes = physics.colliders.insert(ColliderBuilder::cuboid(1.0, 1.0, 1.0));
    /// let coin = physics.colliders.insert(ColliderBuilder::ball(0.2).translation(Vector::Y * 1.5).sensor(true));
    /// physics.step();
    /// let world = World::new(physics.query_pipeline());
    /// Character::new(Vector::Y, 0.0).tick(&settings, Input::default(), 1.0 / 60.0, &world, &mut scratch);
    /// assert!(world.hits(&mut scratch).iter().any(|hit| hit.collider == spikes.into() && hit.normal == Vector::Y));
    /// assert!(world.triggers(&mut scratch).iter().any(|it| it.collider == coin.into() && it.entered));
    /// ```
    pub fn hits<'s>(&self, scratch: &'s mut Scratch) -> &'s [Hit] {
        let (path, mut hits) = (std::mem::take(&mut scratch.path), std::mem::take(&mut scratch.hits));
        let (world, up) = (self.turned(path.up), path.up);
        hits.clear();
        let mut add = |point: DVec3, normal: DVec3, collider| {
            let (point, normal) = (up.to_world(point).as_vec3(), up.to_world(normal).as_vec3());
            if !hits
                .iter()
                .any(|known| known.collider == collider && f64::from(known.normal.dot(normal)) > SAME_WAY)
            {
                hits.push(Hit { point, normal, collider });
            }
        };
        let turns = path.corners.iter().skip(1).zip(path.mover().into_iter().cycle());
        for (&feet, body) in turns.chain(path.corners.last().zip(path.bodies.map(|[_, after]| after))) {
            let mut terrain = Terrain::at(body, feet, &world, scratch, path.dt);
            terrain.touches(feet).for_each(|it| add(it.point, it.normal, it.source.collider));
            for it in terrain.overlaps(body.capsule(feet)).filter(Contact::is_inside) {
                add(it.point, it.source.shift.normalize_or(DVec3::Y), it.source.collider);
            }
        }
        if let (Some(hold), Some(&feet), Some([_, body])) = (path.hold, path.corners.last(), path.bodies) {
            add(hold.point, hold.normal, hold.collider);
            // The limbs span the gap to the wall, and the hands are as high as the head.
            let feet = feet - hold.normal * (hold.distance - body.radius);
            let limbs = Capsule { length: body.height - body.radius, ..body.touching(feet) };
            let mut terrain = Terrain::at(body, feet, &world, scratch, path.dt);
            for it in terrain.overlaps(limbs).filter(|it| it.normal.dot(hold.normal) > SAME_WALL) {
                add(it.point, hold.normal, it.source.collider);
            }
        }
        (scratch.path, scratch.hits) = (path, hits);
        &scratch.hits
    }

    /// Each sensor that the path of the latest tick with `scratch` crossed, in order, however thin the sensor and
    /// fast the character. A sensor counts where it is now, so one that flies right past in one step is missed.
    /// Nor does one count that, by its body's velocity, has only kept pace with the character.
    /// Roles do not count here, and the pipeline's filter does. Ask as for [`Self::hits`].
    pub fn triggers<'s>(&self, scratch: &'s mut Scratch) -> &'s [Trigger] {
        let (path, mut crossings) =
            (std::mem::take(&mut scratch.path), std::mem::take(&mut scratch.crossings));
        let sensors = self.turned(path.up);
        let sensors =
            sensors.with_roles(&|_, collider| if collider.is_sensor() { Role::Solid } else { Role::Ignored });
        let inner = |body: Body, feet| body.capsule(feet).with_radius(body.radius - body.touch());
        for (index, leg) in path.corners.windows(2).enumerate() {
            let (Some(body), Some([before, after])) = (path.mover(), path.bodies) else { break };
            let from = inner(body, leg[0]);
            let to = inner(if index + 2 == path.corners.len() { after } else { body }, leg[1]);
            let (mut terrain, region) =
                (Terrain::at(body, leg[0], &sensors, scratch, path.dt), from.bounds().union(to.bounds()));
            let nearby = terrain.nearby(region);
            for piece in nearby.within(region) {
                let touch = |shift: DVec3| {
                    let (from, by) = (from.moved(shift), leg[1] - leg[0] - shift);
                    let on_the_way =
                        || nearby.sweep_piece(piece, from, by, body.slop).map(|impact| impact.share);
                    nearby.is_in(piece, from).then_some(0.0).or_else(on_the_way)
                };
                // The path begins before the sensor moved, so one that follows the character only seems to be on it.
                let shift = piece.source.shift;
                let met = touch(DVec3::ZERO)
                    .filter(|_| index > 0 || shift == DVec3::ZERO || touch(shift).is_some());
                if let Some(share) = met.or_else(|| nearby.is_in(piece, to).then_some(1.0)) {
                    let entered =
                        path.was_placed || !nearby.is_in(piece, inner(before, path.corners[0] + shift));
                    crossings.add(index as f64 + share, Trigger { collider: piece.source.collider, entered });
                }
            }
        }
        (scratch.path, scratch.crossings) = (path, crossings);
        scratch.crossings.finish()
    }
}
