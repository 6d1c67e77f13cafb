//! rapier's `KinematicCharacterController` behind our motor, driven as well as we know how.
//!
//! Every movement here is a result of `move_shape`, whole or cut short at a hit that it reported.
//! No position is corrected afterwards. docs/climber.md gives the reason for each step.
//!
//! 1. Ride: a move by what the ground moved, with the ground left out.
//! 2. Depenetrate, by zero moves. If they find no room beside a moving solid, the character is crushed.
//! 3. Walk along the ground, or move through the air sideways and then up or down.
//! 4. The contacts of the capsule's lower end decide whether the character is grounded.

mod calls;
mod ground;
mod walk;

use super::queries::{Queries, Surface};
use crate::dim3::anchor::Anchor;
use crate::dim3::body::Body;
use crate::dim3::contacts::{Meetings, Side};
use crate::dim3::geometry::Heft;
use crate::dim3::motor::{Controls, Motor, forward, wrapped, yaw_of};
use crate::dim3::neighbours::{Push, Pusher};
use crate::dim3::{Input, Scratch, Settings, Up, World};
use crate::motor::usable_time_step;
use crate::{Event, Events};
use calls::{Driver, Touch};
use glam::{DVec3, Vec3};

/// A capsule that rapier moves. It has every move of the motor, rides and pushes, and does not climb. Its up is +y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RapierWalker {
    feet: DVec3,
    yaw: f64,
    motor: Motor,
    is_crouched: bool,
    carried: Vec3,
    ground_normal: Option<Vec3>,
    anchor: Option<Anchor>,
    /// It was put here, and has not moved since.
    placed: bool,
    crushed: bool,
    against_wall: bool,
    contacts: Meetings,
}

impl RapierWalker {
    /// As [`Character::new`](crate::dim3::Character::new).
    pub fn new(feet: DVec3, yaw: f32) -> Self {
        Self {
            feet,
            yaw: wrapped(yaw.into()),
            motor: Motor::default(),
            is_crouched: false,
            carried: Vec3::ZERO,
            ground_normal: None,
            anchor: None,
            placed: true,
            crushed: false,
            against_wall: false,
            contacts: Meetings::default(),
        }
    }

    /// As [`Character::tick`](crate::dim3::Character::tick).
    pub fn tick(
        &mut self,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World,
        scratch: &mut Scratch,
    ) -> Events {
        scratch.begin_tick();
        let Some(dt) = usable_time_step(dt) else { return Events::default() };
        let body = Body::new(settings).with_height(self.height(settings));
        scratch.path.begin(self.feet, body, Up::Y, dt, self.placed);
        self.is_crouched |= input.crouch && settings.crouched_height().is_some();
        let mut queries = Queries::new(body.with_height(self.height(settings)), world, scratch);
        let events = self.play(settings, input.usable(settings), dt, &mut queries);
        if self.is_crouched && !input.crouch {
            self.is_crouched =
                !Driver::new(&mut queries, settings, self.feet).has_headroom(settings.body.height);
        }
        scratch.path.end(self.feet, self.height(settings), None);
        events
    }

    /// A copy, where it will be carried to in its next tick. See [`Character::carry`](crate::dim3::Character::carry).
    #[must_use]
    pub fn carried(mut self, settings: &Settings, dt: f32, world: &World, scratch: &mut Scratch) -> Self {
        scratch.begin_tick();
        let Some(dt) = usable_time_step(dt) else { return self };
        let body = Body::new(settings).with_height(self.height(settings));
        let mut queries = Queries::new(body, world, scratch);
        let mut driver = Driver::new(&mut queries, settings, self.feet);
        self.ride(&mut driver, dt);
        self.crushed = driver.depenetrate(self.feet, self.crushed);
        Self { feet: driver.feet, ..self }
    }

    /// As [`Character::height`](crate::dim3::Character::height).
    pub fn height(&self, settings: &Settings) -> f32 {
        settings.crouched_height().filter(|_| self.is_crouched).unwrap_or(settings.body.height)
    }

    /// Whether it crouches.
    pub fn is_crouched(&self) -> bool {
        self.is_crouched
    }

    /// Throws it as a spring does, and gives back its air moves.
    pub fn spring(&mut self, velocity: Vec3) {
        self.motor.launch(velocity);
        self.motor.refill_air_moves();
        if velocity.y > 0.0 {
            (self.ground_normal, self.anchor) = (None, None);
        }
    }

    /// The lowest point of the capsule.
    pub fn feet(&self) -> DVec3 {
        self.feet
    }

    /// How fast it went along with a platform in the latest tick.
    pub fn carried_velocity(&self) -> Vec3 {
        self.carried
    }

    /// The facing in degrees.
    pub fn yaw(&self) -> f32 {
        self.yaw as f32
    }

    /// The normal of what it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        self.ground_normal
    }

    /// Whether moving solids left it no room in the latest tick.
    pub fn is_crushed(&self) -> bool {
        self.crushed
    }

    /// Puts it somewhere else, with its velocity.
    pub(super) fn teleport(&mut self, feet: DVec3, yaw: f64) {
        (self.feet, self.yaw) = (feet, yaw);
    }

    /// A tick on which something else moves it. It loses its ground and its velocity.
    pub(super) fn rest(&mut self, input: Input, dt: f32) {
        *self = Self { yaw: self.yaw, placed: false, ..Self::new(self.feet, 0.0) };
        self.motor.jump.read_button(input.jump, 0.0, dt);
        self.motor.jump.cancel();
    }

    pub(super) fn is_placed(&self) -> bool {
        self.placed
    }

    pub(super) fn play(
        &mut self,
        settings: &Settings,
        input: Input,
        dt: f32,
        queries: &mut Queries,
    ) -> Events {
        let (world, mut events) = (queries.world, Events::default());
        let mut driver = Driver::new(queries, settings, self.feet);
        let controls = self.motor.read(settings.motor, Some(input), dt);
        let met_before = std::mem::take(&mut self.contacts);
        self.ride(&mut driver, dt);
        self.carried = (driver.feet - self.feet).as_vec3() / dt;
        self.meet_neighbours(&mut driver, &controls, &met_before, DVec3::ZERO);
        self.crushed = driver.depenetrate(self.feet, self.crushed);
        self.yaw = controls.turn(self.yaw);
        if self.ground_normal.is_some() || self.placed {
            driver.find_ground();
        }
        let before = self.motor;
        let wish = self.motor.steer(&controls, self.yaw, driver.ground.is_some());
        if self.crushed {
            events.add_if(true, Event::Crushed);
            (self.motor.jump, self.motor.momentum) = (before.jump, before.momentum);
            self.motor.jump.stop();
        } else {
            events.add_if(wish.jumped, Event::Jump);
            events.add_if(wish.dashed, Event::Dash);
            match wish.flight {
                Some(flight) => driver.fly(flight.with_y(0.0), flight.y),
                None if wish.is_dashing => driver.dash(wish.across),
                None => driver.walk(wish.across),
            }
        }
        self.meet_neighbours(&mut driver, &controls, &met_before, wish.across);
        self.contacts.announce(&met_before, &mut events);
        let Driver { feet, ground, hit_wall, hit_ceiling, .. } = driver;
        events.add_if(ground.is_some() && self.ground_normal.is_none() && !self.placed, Event::Land);
        events.add_if(hit_ceiling, Event::Ceiling);
        events.add_if(hit_wall && !self.against_wall, Event::Wall);
        if ground.is_some() || hit_ceiling {
            self.motor.jump.stop();
        }
        if ground.is_some() {
            self.motor.run.release();
        }
        self.ground_normal = ground.map(|ground| ground.surface.normal.as_vec3());
        self.anchor = ground.and_then(|ground| Anchor::on(ground.surface.collider.into(), world));
        (self.feet, self.against_wall, self.placed) = (feet, hit_wall, false);
        events
    }

    /// Notes the characters that it touches, and pushes the bodies that are in the way of a move `across`.
    fn meet_neighbours(
        &mut self,
        driver: &mut Driver,
        controls: &Controls,
        before: &Meetings,
        across: DVec3,
    ) {
        let (velocity, ground) = (
            (across / f64::from(controls.dt)).with_y(self.motor.jump.speed.into()),
            driver.ground.map(|ground| ground.surface.collider),
        );
        let pusher = Pusher {
            velocity,
            carried: self.carried,
            ground: ground.map(Into::into),
            was_stopped: self.against_wall,
        };
        for Touch { surface: Surface { collider, normal, .. }, gap } in driver.neighbours() {
            let side = (gap < driver.offset).then(|| Side::of(normal));
            match driver.queries.heft(collider) {
                Heft::Character => self.contacts.note(before, collider.into(), side),
                _ if side.is_none() => {}
                heft => {
                    driver.queries.push(Push::new(collider.into(), heft, normal, pusher, &controls.settings));
                }
            }
        }
    }

    fn ride(&mut self, driver: &mut Driver, dt: f32) {
        let motion = self.anchor.map(|anchor| anchor.motion(driver.queries.world));
        let by = motion.flatten().map_or(DVec3::ZERO, |motion| motion.point(self.feet) - self.feet);
        self.motor.momentum.ride(motion.map(|_| by), dt);
        let Some((anchor, motion)) = self.anchor.zip(motion.flatten()) else { return };
        driver.carry(anchor.collider.into(), by);
        self.yaw = yaw_of(motion.rotation * forward(self.yaw));
        self.motor.run.turn(motion.rotation);
    }
}
