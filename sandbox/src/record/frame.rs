//! The end of one tick, as a controller reports it.

use surefoot_controller::Events;
use surefoot_controller::dim3::{Animation, Refusal, State};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::{Held, Touched};

/// Metres between two characters beyond which they have parted.
const APART: f64 = 0.05;

/// Where a character starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spawn {
    pub feet: DVec3,
    /// In degrees; 0 in 2D.
    pub yaw: f32,
}

/// What a character held, where that took it, and what it says of itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Frame {
    /// What was held in the step that led here; nothing on tick 0.
    pub held: Held,
    /// The middle of the feet; z is 0 in 2D.
    pub feet: DVec3,
    /// In degrees, -180 … 180; 0 in 2D.
    pub yaw: f32,
    pub claims: Claims,
    /// The normal of what it stands or slides on.
    pub ground_normal: Option<Vec3>,
    /// Boxed, since most frames have none.
    pub climb: Option<Box<Climb>>,
    pub events: Events,
    pub touches: Touches,
    /// A guest's motor or a game's verb steered the step, so the scene's settings do not say how fast it should be.
    pub has_own_motor: bool,
    /// How many casts the step made.
    pub casts: u32,
    /// The controller has panicked, in this step or an earlier one, and makes no more.
    pub has_panicked: bool,
}

/// What a controller says that it touches and does. The referee checks what it can of this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Claims {
    pub grounded: bool,
    pub above: bool,
    pub left: bool,
    pub right: bool,
    pub uphill: bool,
    pub downhill: bool,
    pub sliding: bool,
    pub on_ladder: bool,
    pub crushed: bool,
    pub crouched: bool,
}

/// What the level did to a character in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Touches {
    pub is_hurt: bool,
    /// The velocity at which a spring launched it, after its move.
    pub spring: Option<Vec3>,
    /// Where it would respawn, if it is in a checkpoint.
    pub checkpoint: Option<Vec3>,
    /// The velocity that a `[[verb]]` gave it, before its move.
    pub thrown: Option<Vec3>,
    pub is_teleported: bool,
}

impl Touches {
    /// `widen` takes a vector of the level's dimensions to three.
    pub fn of<V>(touched: Touched<V>, widen: fn(V) -> Vec3) -> Self {
        Self {
            is_hurt: touched.hazard.is_some(),
            spring: touched.spring.map(widen),
            checkpoint: touched.checkpoint.map(widen),
            ..Self::default()
        }
    }
}

/// What a 3D character does at a wall.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Climb {
    pub state: State,
    pub wall_normal: Option<Vec3>,
    pub animation: Animation,
    pub refusal: Option<Refusal>,
    /// The corners of the path that the feet follow in a mantle.
    pub mantle_path: Vec<Vec3>,
}

impl Frame {
    /// A character that has not yet moved.
    pub fn at(Spawn { feet, yaw }: Spawn) -> Self {
        let turns = (f64::from(yaw) / 360.0).round();
        Self { feet, yaw: (f64::from(yaw) - 360.0 * turns) as f32, ..Self::default() }
    }

    pub fn as_spawn(&self) -> Spawn {
        Spawn { feet: self.feet, yaw: self.yaw }
    }

    /// Whether a character at `feet` is still with this one. If not, the two have parted.
    pub fn is_near(&self, feet: DVec3) -> bool {
        self.feet.distance(feet) <= APART
    }

    pub fn state(&self) -> State {
        self.climb.as_ref().map(|climb| climb.state).unwrap_or_default()
    }

    /// The normal of the wall that it holds, or else of the ground.
    pub fn surface_normal(&self) -> Option<Vec3> {
        self.climb.as_ref().and_then(|climb| climb.wall_normal).or(self.ground_normal)
    }

    /// The angle from level of that surface, in degrees.
    pub fn slope(&self) -> Option<f32> {
        self.surface_normal().map(|normal| normal.x.hypot(normal.z).atan2(normal.y).to_degrees())
    }
}
