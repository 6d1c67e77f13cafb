//! Guests: controllers that are the user's own, as a Rust type or as a program.
//!
//! A guest only has to move. Its [`visit`] puts the shared motor in front of it, and makes frames of its reports.

pub mod dim2;
pub mod dim3;
mod process;
mod program;
mod protocol;
mod visit;

pub(crate) use process::end_all_programs;
pub(crate) use program::specs_of_program;
pub(crate) use visit::{Snapshot2d, step_2d};

use super::{Allowance, Beginning, Controller, Feature, Hue, Plug, Plug2d, Plug3d, Spec, Supports};
use crate::physics::{Physics, Physics2d, Physics3d};
use serde::Deserialize;
use std::sync::OnceLock;
use surefoot_controller::dim2::Settings;
use surefoot_controller::dim3::State;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::Held;

pub(crate) const ABOUT: &str = "your own controller";

/// What turns held input into movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Motor {
    /// Surefoot's: the controller resolves `wanted`, so that only collision is compared.
    Shared,
    /// The controller's: it reads `held`. The rules `snag` and `pop`, which need to know its speed, are not judged.
    Own,
}

/// What a controller handles beyond still solids. A scene that needs more is skipped for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Support {
    /// Solids that travel or spin.
    Moving,
    /// One-way platforms, in 2D.
    #[serde(alias = "one_way")]
    OneWay,
    /// Ladders, in 2D.
    Ladders,
    /// The scene's `step_height`.
    Steps,
    /// Climbing walls, in 3D.
    Climb,
}

/// Where a controller's tick ended, and what it says of itself. The referee checks all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report<V> {
    /// The middle of the bottom of the box, or the lowest point of the capsule.
    pub feet: V,
    /// It stands on ground.
    pub grounded: bool,
    /// A ceiling stopped it. That ends a jump of the shared motor.
    pub ceiling: bool,
    /// A wall stopped it.
    pub wall: bool,
    /// Moving solids leave it no room.
    pub crushed: bool,
    /// In 2D: it holds a ladder.
    pub on_ladder: bool,
    /// In 3D: a facing in degrees, in place of the one that it was given.
    pub yaw: Option<f32>,
    /// In 3D: what it does at a wall.
    pub state: State,
}

impl<V: Default> Report<V> {
    /// A report with nothing else to say.
    pub fn new(feet: V, grounded: bool) -> Self {
        Self { feet, grounded, ..Self::default() }
    }
}

impl<V> Report<V> {
    fn with_feet<W>(self, feet: W) -> Report<W> {
        let Self { grounded, ceiling, wall, crushed, on_ladder, yaw, state, .. } = self;
        Report { feet, grounded, ceiling, wall, crushed, on_ladder, yaw, state }
    }
}

/// What a guest says that it can do.
pub(crate) struct Claim {
    pub motor: Motor,
    /// It has the dimensions that it was asked about.
    pub fits: bool,
    pub features: Vec<Feature>,
    pub version: Option<String>,
}

impl Claim {
    fn new(motor: Motor, supports: &[Support]) -> Self {
        use Feature::*;
        let of_support = |support: &Support| match support {
            Support::Moving => MovingSolids,
            Support::OneWay => OneWays,
            Support::Ladders => Ladders,
            Support::Steps => Steps,
            Support::Climb => Climbing,
        };
        let of_motor: &[_] =
            if motor == Motor::Shared { &[AirJumps, Dashes, FallGravity, Springs] } else { &[] };
        let of_motor = of_motor.iter().chain(supports.contains(&Support::Climb).then_some(&LedgeHangs));
        let features =
            [Hazards, Checkpoints].iter().chain(of_motor).copied().chain(supports.iter().map(of_support));
        Self { motor, fits: true, features: features.collect(), version: None }
    }
}

/// One tick's question to a guest. In 2D, z is 0.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    tick: usize,
    held: Held,
    wanted: DVec3,
    yaw: f32,
    /// The shared motor drops through the one-way platform under the feet.
    drops: bool,
}

/// A guest's own part of one run.
pub(crate) trait Mover<P>: Send + Sync {
    /// `None` if it does not answer. It then stays where it is.
    fn answer(&mut self, question: Question, physics: &P) -> Option<Report<DVec3>>;

    fn snapshot(&self) -> Option<Box<dyn Mover<P>>> {
        None
    }

    /// Why it has stopped answering.
    fn trouble(&self) -> Option<&str> {
        None
    }
}

/// Where a guest's claim is kept. A program's is empty until that has answered a `start`.
type Said = &'static OnceLock<Claim>;

/// A value that lasts as long as the process, as a [`Spec`] has to.
fn lasting<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// Makes a guest's mover for one run.
trait NewMover<P: Physics>: Fn(Beginning<'_, P>) -> Box<dyn Mover<P>> + Send + Sync + 'static {}
impl<P: Physics, F: Fn(Beginning<'_, P>) -> Box<dyn Mover<P>> + Send + Sync + 'static> NewMover<P> for F {}

fn spec_2d(name: &'static str, said: Said, new: impl NewMover<Physics2d>) -> &'static Spec {
    let start = move |beginning: Beginning<'_, Physics2d>| -> Box<dyn Controller<Physics2d>> {
        match beginning.is_player {
            true => Box::new(visit::Visit2d::new(&beginning, said, new(beginning))),
            false => super::platformer::start(beginning),
        }
    };
    // A degree is allowed for the noise in an engine's normals, as it is for rapier.
    let allowance = |Settings { body, motor, .. }: &Settings| Allowance {
        skin: 0.0,
        is_skin_inside: false,
        slopes: [body.max_slope, body.max_slope + 1.0],
        max_fall_speed: motor.max_fall_speed,
    };
    spec(name, said, Plug::Dim2(Plug2d { start: lasting(start), algorithm: None, allowance }))
}

fn spec_3d(name: &'static str, said: Said, new: impl NewMover<Physics3d>) -> &'static Spec {
    let start = move |beginning: Beginning<'_, Physics3d>| -> Box<dyn Controller<Physics3d>> {
        match beginning.is_player {
            true => Box::new(visit::Visit3d::new(&beginning, said, new(beginning))),
            false => super::capsule::start::<surefoot_controller::dim3::Character>(beginning),
        }
    };
    spec(name, said, Plug::Dim3(Plug3d { start: lasting(start) }))
}

fn spec(name: &'static str, said: Said, plug: Plug) -> &'static Spec {
    lasting(Spec {
        name,
        title: name,
        about: ABOUT,
        version: None,
        hue: Hue(Hue::FIRST_OF_VARIANTS),
        is_ours: false,
        fixed_as: None,
        supports: Supports::Said(said),
        plug,
    })
}
