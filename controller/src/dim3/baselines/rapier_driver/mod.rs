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
use crate::dim3::contacts::Side;
use crate::dim3::geometry::Heft;
use crate::dim3::motor::{Momentum, Motor, Run, forward, wrapped, yaw_of};
use crate::dim3::neighbours::Push;
use crate::dim3::{Contacts, Input, Scratch, Settings, World};
use crate::motor::{Jump, usable_time_step};
use crate::{Event, Events};
use calls::{Driver, Touch};
use glam::{DVec3, Vec3};

/// A capsule that rapier moves. It walks, jumps, rides and pushes, and does not climb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RapierWalker {
    feet: DVec3,
    yaw: f64,
    run: Run,
    jump: Jump,
    momentum: Momentum,
    ground_normal: Option<Vec3>,
    anchor: Option<Anchor>,
    /// It was put here, and has not moved since.
    placed: bool,
    crushed: bool,
    against_wall: bool,
    contacts: Contacts,
}

impl RapierWalker {
    /// As [`Character::new`](crate::dim3::Character::new).
    pub fn new(feet: DVec3, yaw: f32) -> Self {
        Self {
            feet,
            yaw: wrapped(yaw.into()),
            run: Run::default(),
            jump: Jump::default(),
            momentum: Momentum::default(),
            ground_normal: None,
            anchor: None,
            placed: true,
            crushed: false,
            against_wall: false,
            contacts: Contacts::default(),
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
        let Some(dt) = usable_time_step(dt) else { return Events::default() };
        let motor = Motor { settings: settings.motor, input: input.usable(settings), dt };
        self.play(settings, motor, &mut Queries::new(Body::new(settings), world, scratch))
    }

    /// The lowest point of the capsule.
    pub fn feet(&self) -> DVec3 {
        self.feet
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
    pub(super) fn rest(&mut self, motor: Motor) {
        *self = Self { yaw: self.yaw, placed: false, ..Self::new(self.feet, 0.0) };
        self.jump.read_button(motor.input.jump, 0.0, motor.dt);
        self.jump.cancel();
    }

    pub(super) fn play(&mut self, settings: &Settings, motor: Motor, queries: &mut Queries) -> Events {
        let (world, mut events) = (queries.world, Events::default());
        let mut driver = Driver::new(queries, settings, self.feet);
        motor.read_button(&mut self.jump);
        let met_before = std::mem::take(&mut self.contacts);
        self.meet_neighbours(&mut driver, motor, &met_before, DVec3::ZERO);
        self.ride(&mut driver, motor.dt);
        self.crushed = driver.depenetrate(self.feet, self.crushed);
        self.yaw = motor.turn(self.yaw);
        if self.ground_normal.is_some() || self.placed {
            driver.find_ground();
        }
        let grounded = driver.ground.is_some();
        let across = motor.run(&mut self.run, self.yaw, grounded);
        if self.crushed {
            events.add_if(true, Event::Crushed);
            self.jump.stop();
        } else {
            let jumps = motor.try_jump(&mut self.jump, &mut self.momentum, grounded);
            events.add_if(jumps, Event::Jump);
            if grounded && !jumps {
                driver.walk(across);
            } else {
                let drift = self.momentum.drift(motor.dt);
                driver.fly(across + drift.with_y(0.0), motor.rise(&mut self.jump) + drift.y);
            }
        }
        self.meet_neighbours(&mut driver, motor, &met_before, across);
        self.contacts.announce(&met_before, &mut events);
        let Driver { feet, ground, hit_wall, hit_ceiling, .. } = driver;
        events.add_if(ground.is_some() && self.ground_normal.is_none() && !self.placed, Event::Land);
        events.add_if(hit_ceiling, Event::Ceiling);
        events.add_if(hit_wall && !self.against_wall, Event::Wall);
        if ground.is_some() || hit_ceiling {
            self.jump.stop();
        }
        self.ground_normal = ground.map(|ground| ground.surface.normal.as_vec3());
        self.anchor = ground.and_then(|ground| Anchor::on(ground.surface.collider.into(), world));
        (self.feet, self.against_wall, self.placed) = (feet, hit_wall, false);
        events
    }

    /// Notes the characters that it touches, and pushes the bodies that are in the way of a move `across`.
    fn meet_neighbours(&mut self, driver: &mut Driver, motor: Motor, before: &Contacts, across: DVec3) {
        let (velocity, ground) = (
            (across / f64::from(motor.dt)).with_y(self.jump.speed.into()),
            driver.ground.map(|ground| ground.surface.collider),
        );
        for Touch { surface: Surface { collider, normal, .. }, gap } in driver.neighbours() {
            let side = (gap < driver.offset).then(|| Side::of(normal));
            match driver.queries.heft(collider) {
                Heft::Character => self.contacts.note(before, collider.into(), side),
                _ if side.is_none() || ground == Some(collider) => {}
                heft => {
                    driver.queries.push(Push::new(collider.into(), heft, normal, velocity, &motor.settings));
                }
            }
        }
    }

    fn ride(&mut self, driver: &mut Driver, dt: f32) {
        let motion = self.anchor.map(|anchor| anchor.motion(driver.queries.world));
        let by = motion.flatten().map_or(DVec3::ZERO, |motion| motion.point(self.feet) - self.feet);
        self.momentum.ride(motion.map(|_| by), dt);
        let Some((anchor, motion)) = self.anchor.zip(motion.flatten()) else { return };
        driver.carry(anchor.collider.into(), by);
        self.yaw = yaw_of(motion.rotation * forward(self.yaw));
        self.run.turn(motion.rotation);
    }
}
