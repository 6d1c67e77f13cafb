//! A character's whole state, and what a game may read of it.

mod advance;
mod carry;
mod climbing;
mod crouching;
mod hanging;
mod meeting;
mod regrab;
mod room;
mod tick;
mod verbs;
mod walking;

use super::anchor::Anchor;
use super::contacts::Meetings;
use super::geometry::Frame;
use super::motor::{Motor, forward, wrapped};
use super::neighbours::Pressed;
use super::wall::{Course, Hang, Hold, Mantle, Stall};
use super::{Animation, AnimationMode, Contacts, Refusal, Settings, State, Up};
use crate::motor::Launch;
use crate::placed::Placed;
use crate::solver::Crush;
use crate::{ColliderId, Events};
use carry::Carry;
use glam::{DVec3, Vec2, Vec3};
use regrab::Regrab;
use serde::{Deserialize, Serialize};

/// A 3D character. This one value is its whole state, so rollback is assignment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// Every place and vector but the anchor's and the launch's is in this frame.
    up: Up,
    feet: DVec3,
    /// In degrees, -180 … 180.
    yaw: f64,
    /// Of the latest tick.
    pub(super) dt: f32,
    actual_velocity: Vec3,
    carried: Vec3,
    landing_speed: f32,
    step: f32,
    mode: Mode,
    motor: Motor,
    is_crouched: bool,
    /// As the latest input had it. A move with no input goes by that.
    wants_to_crouch: bool,
    ground_normal: Option<Vec3>,
    anchor: Option<Anchor>,
    /// Seconds of pushing at a climbable wall.
    pushed_for: f32,
    regrab: Regrab,
    /// A wall that it has got off or lost, with no way on. It does not take that again until it lets go of forward or jumps.
    dead_end: Option<Hold>,
    course: Course,
    placed: Option<Placed>,
    carry: Option<Carry>,
    launch: Option<Launch<Vec3>>,
    /// What a verb has done, for the next tick to report.
    unannounced: Events,
    crush: Option<Crush>,
    against_wall: bool,
    under_ceiling: bool,
    obstacle: Option<ColliderId>,
    meetings: Meetings,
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
    Hanging(Hang),
    Mantling(Mantle),
}

impl Mode {
    fn hold(self) -> Option<Hold> {
        match self {
            Self::OnWall { hold, .. } | Self::Hanging(Hang { hold, .. }) => Some(hold),
            Self::Free | Self::Mantling(_) => None,
        }
    }

    /// Moves with its wall.
    fn ride(&mut self, motion: Frame) {
        match self {
            Self::Free => {}
            Self::OnWall { hold, stall, .. } => {
                hold.ride(motion);
                stall.ride(motion);
            }
            Self::Hanging(Hang { hold, mantle, .. }) => {
                hold.ride(motion);
                mantle.iter_mut().for_each(|mantle| mantle.ride(motion));
            }
            Self::Mantling(mantle) => mantle.ride(motion),
        }
    }
}

impl Character {
    /// A character at rest with the middle of its feet at `feet`. A `yaw` of 0 degrees looks along -z,
    /// and positive turns left. If it starts inside a solid, its first tick takes it out.
    pub fn new(feet: impl Into<DVec3>, yaw: f32) -> Self {
        Self {
            up: Up::Y,
            feet: feet.into(),
            yaw: wrapped(yaw.into()),
            dt: 0.0,
            actual_velocity: Vec3::ZERO,
            carried: Vec3::ZERO,
            landing_speed: 0.0,
            step: 0.0,
            mode: Mode::Free,
            motor: Motor::default(),
            is_crouched: false,
            wants_to_crouch: false,
            ground_normal: None,
            anchor: None,
            pushed_for: 0.0,
            regrab: Regrab::default(),
            dead_end: None,
            course: Course::default(),
            placed: Some(Placed::Spawned),
            carry: None,
            launch: None,
            unannounced: Events::default(),
            crush: None,
            against_wall: false,
            under_ceiling: false,
            obstacle: None,
            meetings: Meetings::default(),
            pressed: None,
            refusal: None,
        }
    }

    /// Moves all that it knows of walls by `motion`.
    fn ride(&mut self, motion: Frame) {
        self.mode.ride(motion);
        self.course.ride(motion);
        self.dead_end.iter_mut().for_each(|wall| wall.ride(motion));
    }

    /// The lowest point of the capsule.
    pub fn feet(&self) -> Vec3 {
        self.precise_feet().as_vec3()
    }

    /// [`Character::feet`] in the precision that it is kept in.
    pub fn precise_feet(&self) -> DVec3 {
        self.up.to_world(self.feet)
    }

    /// The middle of the capsule: where its collider belongs.
    pub fn center(&self, settings: &Settings) -> Vec3 {
        self.feet() + self.standing_up(settings).direction() * self.height(settings) / 2.0
    }

    /// The height of the capsule, which is lower while it crouches.
    pub fn height(&self, settings: &Settings) -> f32 {
        settings.crouched_height().filter(|_| self.is_crouched).unwrap_or(settings.body.height)
    }

    /// Whether it crouches, by choice or for lack of room. It takes no wall then.
    pub fn is_crouched(&self) -> bool {
        self.is_crouched
    }

    /// Whether a dash is under way.
    pub fn is_dashing(&self) -> bool {
        self.motor.is_dashing()
    }

    /// The level unit vector that it looks along. Until its first tick it knows of no other [up](Settings::up) than +y.
    pub fn facing(&self) -> Vec3 {
        self.up.to_world(forward(self.yaw)).as_vec3()
    }

    /// The facing in degrees, -180 … 180: 0 looks along -z, and positive turns left.
    pub fn yaw(&self) -> f32 {
        self.yaw as f32
    }

    /// How fast it was closing on the ground, which may be a lift, when it landed in the latest tick. It is 0 on a tick
    /// with no [`Land`](crate::Event::Land).
    pub fn landing_speed(&self) -> f32 {
        self.landing_speed
    }

    /// How much of a step the latest tick took, beyond what a walkable slope would have; negative on the way down.
    /// To smooth a camera, subtract it from an offset that decays.
    pub fn step_taken(&self) -> f32 {
        self.step
    }

    /// How far it moved in the latest tick, per second, whatever moved it.
    pub fn actual_velocity(&self) -> Vec3 {
        self.up.vector_to_world(self.actual_velocity)
    }

    /// The motor's velocity, which stays up while it pushes at a wall, and is zero on one.
    pub fn velocity(&self) -> Vec3 {
        self.up.vector_to_world(self.motor.velocity())
    }

    /// Whether it is free, on a wall, hanging or mantling.
    pub fn state(&self) -> State {
        match self.mode {
            Mode::Free => State::Free,
            Mode::OnWall { .. } => State::OnWall,
            Mode::Hanging(_) => State::Hanging,
            Mode::Mantling(_) => State::Mantling,
        }
    }

    /// Whether it stands on something. It never does on a wall or in a mantle.
    pub fn is_grounded(&self) -> bool {
        self.ground_normal.is_some()
    }

    /// The normal of what it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        self.ground_normal.map(|normal| self.up.vector_to_world(normal))
    }

    /// The normal of the wall that it holds.
    pub fn wall_normal(&self) -> Option<Vec3> {
        self.mode.hold().map(|hold| self.up.to_world(hold.normal).as_vec3())
    }

    /// The collider that it stands on, holds or mantles onto. It moves with that, unless that is a character.
    pub fn support(&self) -> Option<ColliderId> {
        self.anchor.map(|anchor| anchor.collider)
    }

    /// The ceiling that it bumped in the latest tick, or else the wall that it walked or flew into.
    pub fn obstacle(&self) -> Option<ColliderId> {
        self.obstacle
    }

    /// What the latest tick touched.
    pub fn contacts(&self) -> Contacts {
        let Meetings { stomping, stomped_by, bumping, .. } = self.meetings;
        Contacts {
            above: self.under_ceiling,
            below: self.is_grounded(),
            beside: self.against_wall && self.mode == Mode::Free,
            ground_normal: self.ground_normal().unwrap_or(self.up.direction()),
            crushed: self.is_crushed(),
            stomping,
            stomped_by,
            bumping,
            up: self.up,
        }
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
        let up = self.up;
        path.into_iter().flatten().map(move |corner| up.to_world(corner).as_vec3())
    }

    /// What an animation system needs to show the climb.
    pub fn animation(&self) -> Animation {
        let still = Animation::default();
        match self.mode {
            Mode::Free => still,
            Mode::OnWall { rates, .. } => {
                Animation { mode: AnimationMode::Climbing, climb_rate: rates.y, side_rate: rates.x, ..still }
            }
            Mode::Hanging(hang) => Animation { mode: AnimationMode::Climbing, side_rate: hang.rate, ..still },
            Mode::Mantling(mantle) => {
                Animation { mode: AnimationMode::Mantling, mantle_progress: mantle.done as f32, ..still }
            }
        }
    }

    /// How fast it went along with a platform in the latest tick.
    #[doc(hidden)]
    pub fn carried_velocity(&self) -> Vec3 {
        self.up.vector_to_world(self.carried)
    }

    /// Whether its collider is upside down. A capsule's contacts go stale only in a crouch.
    pub(super) fn is_turned(&self) -> bool {
        self.is_crouched
    }

    /// The way that its capsule stands. Until it has moved, that is however the settings say.
    pub(super) fn standing_up(&self, settings: &Settings) -> Up {
        if self.placed.is_some() { settings.up } else { self.up }
    }
}
