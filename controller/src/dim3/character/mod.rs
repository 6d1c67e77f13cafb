//! A character's whole state, and what a game may read of it.

mod climbing;
mod meeting;
mod tick;

use super::anchor::Anchor;
use super::motor::{Momentum, Run, wrapped};
use super::neighbours::Pressed;
use super::wall::{Hold, Mantle, Stall};
use super::{Animation, AnimationMode, Contacts, Input, Refusal, Scratch, Settings, State, World};
use crate::motor::{Jump, usable_time_step};
use crate::solver::Crush;
use crate::{ColliderId, Events};
use glam::{DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use tick::Tick;

/// A 3D character. This one value is its whole state, so rollback is assignment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    feet: DVec3,
    /// In degrees, -180 … 180.
    yaw: f64,
    actual_velocity: Vec3,
    mode: Mode,
    run: Run,
    jump: Jump,
    momentum: Momentum,
    ground_normal: Option<Vec3>,
    anchor: Option<Anchor>,
    /// Seconds of pushing at a climbable wall.
    pushed_for: f32,
    /// After it has let go of a wall or lost it: the seconds on the ground before it takes one again.
    /// Releasing forward ends the wait.
    regrab_wait: f32,
    /// It was put here, and has not moved since.
    placed: bool,
    crush: Option<Crush>,
    against_wall: bool,
    obstacle: Option<ColliderId>,
    contacts: Contacts,
    pressed: Option<Pressed>,
    refusal: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Mode {
    Free,
    /// `rates` are the signs of its motion to the right and up.
    OnWall {
        hold: Hold,
        rates: Vec2,
        stall: Stall,
    },
    Mantling(Mantle),
}

impl Character {
    /// A character at rest with the middle of its feet at `feet`. A `yaw` of 0 degrees looks along -z,
    /// and positive turns left. If it starts inside a solid, its first tick takes it out.
    pub fn new(feet: impl Into<DVec3>, yaw: f32) -> Self {
        Self {
            feet: feet.into(),
            yaw: wrapped(yaw.into()),
            actual_velocity: Vec3::ZERO,
            mode: Mode::Free,
            run: Run::default(),
            jump: Jump::default(),
            momentum: Momentum::default(),
            ground_normal: None,
            anchor: None,
            pushed_for: 0.0,
            regrab_wait: 0.0,
            placed: true,
            crush: None,
            against_wall: false,
            obstacle: None,
            contacts: Contacts::default(),
            pressed: None,
            refusal: None,
        }
    }

    /// Plays `dt` seconds of `input`. No time passes if `dt` is zero, negative or NaN.
    pub fn tick(
        &mut self,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World,
        scratch: &mut Scratch,
    ) -> Events {
        scratch.pushes.clear();
        let Some(dt) = usable_time_step(dt) else { return Events::default() };
        let before = *self;
        let events = Tick::new(self, settings, input, dt, world, scratch).play();
        if !(self.feet.is_finite() && self.yaw.is_finite()) {
            *self = before;
            return Events::default();
        }
        self.actual_velocity = ((self.feet - before.feet) / f64::from(dt)).as_vec3();
        events
    }

    /// For a game whose own code moves the character while it is free, such as a dynamic body. It
    /// takes the character to `feet`, and only looks for a wall to take; [`Character::set_yaw`] turns it.
    /// Once it has a wall ([`Event::Grab`](crate::Event::Grab)), call [`Character::tick`] until it is free again.
    pub fn watch_for_wall(
        &mut self,
        feet: Vec3,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World,
        scratch: &mut Scratch,
    ) -> Events {
        let Some(dt) = usable_time_step(dt).filter(|_| feet.is_finite()) else { return Events::default() };
        *self = Self {
            pushed_for: self.pushed_for,
            regrab_wait: self.regrab_wait,
            jump: self.jump,
            ..Self::new(feet, self.yaw())
        };
        Tick::new(self, settings, Input { root_motion: None, ..input }, dt, world, scratch).watch()
    }

    /// The lowest point of the capsule.
    pub fn feet(&self) -> Vec3 {
        self.feet.as_vec3()
    }

    /// [`Character::feet`] in the precision that it is kept in.
    pub fn precise_feet(&self) -> DVec3 {
        self.feet
    }

    /// The middle of the capsule: where its collider belongs.
    pub fn center(&self, settings: &Settings) -> Vec3 {
        self.feet() + Vec3::Y * settings.body.height / 2.0
    }

    /// The facing in degrees, -180 … 180: 0 looks along -z, and positive turns left.
    pub fn yaw(&self) -> f32 {
        self.yaw as f32
    }

    /// Turns the character at once, as mouse look does. On a wall it turns back to face the wall.
    pub fn set_yaw(&mut self, yaw: f32) {
        self.yaw = wrapped(yaw.into());
    }

    /// How far it moved in the latest tick, per second, whatever moved it.
    pub fn actual_velocity(&self) -> Vec3 {
        self.actual_velocity
    }

    /// The motor's velocity, which stays up while it pushes at a wall, and is zero on one.
    pub fn velocity(&self) -> Vec3 {
        self.run.velocity().with_y(self.jump.speed)
    }

    /// Replaces the motor's velocity, for a spring or a knock-back. It also takes the character off any wall.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if !velocity.is_finite() {
            return;
        }
        if velocity.y > 0.0 || self.mode != Mode::Free {
            (self.mode, self.ground_normal, self.anchor) = (Mode::Free, None, None);
            self.jump.cancel();
        }
        self.run = Run::committed(velocity.as_dvec3(), 0.0);
        self.jump.stop();
        self.jump.speed = velocity.y;
    }

    /// Whether it is free, on a wall or mantling.
    pub fn state(&self) -> State {
        match self.mode {
            Mode::Free => State::Free,
            Mode::OnWall { .. } => State::OnWall,
            Mode::Mantling(_) => State::Mantling,
        }
    }

    /// Whether it stands on something. It never does on a wall or in a mantle.
    pub fn is_grounded(&self) -> bool {
        self.ground_normal.is_some()
    }

    /// The normal of what it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        self.ground_normal
    }

    /// The normal of the wall that it holds.
    pub fn wall_normal(&self) -> Option<Vec3> {
        match self.mode {
            Mode::OnWall { hold, .. } => Some(hold.normal.as_vec3()),
            _ => None,
        }
    }

    /// The collider that it stands on, holds or mantles onto. It moves with that, unless that is a character.
    pub fn support(&self) -> Option<ColliderId> {
        self.anchor.map(|anchor| anchor.collider)
    }

    /// The ceiling that it bumped in the latest tick, or else the wall that it walked or flew into.
    pub fn obstacle(&self) -> Option<ColliderId> {
        self.obstacle
    }

    /// The other characters that it touched in the latest tick.
    pub fn contacts(&self) -> &Contacts {
        &self.contacts
    }

    /// Whether it had no room in the latest tick.
    pub fn is_crushed(&self) -> bool {
        self.crush.is_some()
    }

    /// Why the latest tick's push at a wall, or along it, was refused.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    /// The corners of the path that the feet follow in the present mantle; none outside one.
    pub fn mantle_path(&self) -> impl Iterator<Item = Vec3> + use<> {
        let path = match self.mode {
            Mode::Mantling(mantle) => Some(mantle.path),
            _ => None,
        };
        path.into_iter().flatten().map(|corner| corner.as_vec3())
    }

    /// What an animation system needs to show the climb.
    pub fn animation(&self) -> Animation {
        let still = Animation::default();
        match self.mode {
            Mode::Free => still,
            Mode::OnWall { rates, .. } => {
                Animation { mode: AnimationMode::Climbing, climb_rate: rates.y, side_rate: rates.x, ..still }
            }
            Mode::Mantling(mantle) => {
                Animation { mode: AnimationMode::Mantling, mantle_progress: mantle.done as f32, ..still }
            }
        }
    }
}
