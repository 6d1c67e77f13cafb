//! Controllers as plugs.
//!
//! A controller is a [`Controller`] and a [`Spec`] that describes it. To add one, write both in a file
//! of this folder and put the spec in [`REGISTRY`]. Other modules name a controller only to choose a default.

mod capsule;
mod climb;
mod climb_classic;
mod entrant;
mod features;
pub(crate) mod guest;
mod platformer;
mod rapier_3d;
mod roster;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use climb::CLIMB;
pub(crate) use entrant::{Entrant, Setup};
pub(crate) use features::Feature;
pub(crate) use platformer::{RAPIER, RAYS, SHAPE_CAST};
pub(crate) use roster::Roster;

use crate::physics::{Physics, Physics2d, Physics3d};
use crate::record::{Frame, Query, Spawn};
use guest::Claim;
use std::any::Any;
use std::sync::{Arc, OnceLock};
use surefoot_controller::dim2;
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::{Held, Tuning};

/// Every controller, in the order of tables.
pub(crate) const REGISTRY: &[&Spec] = &[
    &RAYS,
    &SHAPE_CAST,
    &RAPIER,
    &platformer::RAYS_CLASSIC,
    &platformer::SHAPE_CAST_CLASSIC,
    &CLIMB,
    &climb_classic::CLIMB_CLASSIC,
    &rapier_3d::RAPIER_3D,
];

/// One character's controller, in a world of physics `P`.
pub(crate) trait Controller<P: Physics>: Send + Sync {
    /// Moves the character by one tick, and reports on it.
    fn tick(&mut self, step: Step<'_, P>) -> Frame;

    /// Where the solids will have taken its feet before it walks in the coming tick, if it can tell.
    fn carried(&mut self, _physics: &P, _member: usize, _dt: f32) -> Option<DVec3> {
        None
    }

    /// The velocity of the ground that carries it, if it knows. That decides who is carried first.
    fn ground_velocity(&self, _physics: &P) -> DVec3 {
        DVec3::ZERO
    }

    /// How fast it went along with a platform in the latest tick, if it knows.
    fn carried_velocity(&self) -> Vec3 {
        Vec3::ZERO
    }

    /// Its whole state. Without one, a rewind plays again from the start.
    fn snapshot(&self) -> Option<Snapshot> {
        None
    }

    /// Goes back to `snapshot`. One that is another controller's, and means nothing to it, is ignored.
    fn restore(&mut self, _snapshot: &Snapshot) {}

    /// Why it has stopped working, as a program can.
    fn trouble(&self) -> Option<&str> {
        None
    }
}

pub(crate) type Snapshot = Box<dyn Any + Send + Sync>;

/// What a controller is given for one tick. The physics has already been stepped.
pub(crate) struct Step<'a, P> {
    /// The tick that it leads to.
    pub tick: usize,
    pub held: Held,
    pub dt: f32,
    pub physics: &'a mut P,
    /// Which of the world's characters it is.
    pub member: usize,
    /// If the inspector is watching: the list to replace with this tick's queries.
    pub queries: Option<&'a mut Vec<Query>>,
}

/// What a controller is made from.
pub(crate) struct Beginning<'a, P: Physics> {
    pub settings: P::Settings,
    pub spawn: Spawn,
    pub terrain: &'a Arc<P::Terrain>,
    pub hz: f64,
    /// It is no walker.
    pub is_player: bool,
}

impl<P: Physics> Copy for Beginning<'_, P> {}

impl<P: Physics> Clone for Beginning<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Makes a controller, at rest at a spawn.
pub(crate) type Start<P> = &'static (dyn Fn(Beginning<'_, P>) -> Box<dyn Controller<P>> + Send + Sync);

/// All that the sandbox knows of a controller.
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "some of it is only for the window"))]
pub(crate) struct Spec {
    /// What flags, files and reports call it.
    pub name: &'static str,
    /// What a newcomer would call it.
    pub title: &'static str,
    /// A few words that follow the title.
    pub about: &'static str,
    /// Of someone else's library.
    pub version: Option<&'static str>,
    pub hue: Hue,
    /// It is this project's own, and so has to pass. The others are there for comparison.
    pub is_ours: bool,
    /// For a tutorial as it was published: our controller that started from it.
    pub fixed_as: Option<&'static Spec>,
    pub supports: Supports,
    pub plug: Plug,
}

/// What a controller claims to handle beyond still solids. It is scored on nothing else.
#[derive(Clone, Copy)]
pub(crate) enum Supports {
    Known(&'static [Feature]),
    /// A guest's own word. A program gives it when its first run is made.
    Said(&'static OnceLock<Claim>),
}

/// Which of the palette's colours for characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hue(pub usize);

impl Hue {
    /// This hue and those after it are kept for variants and guests.
    pub const FIRST_OF_VARIANTS: usize = 5;
}

pub(crate) enum Plug {
    Dim2(Plug2d),
    Dim3(Plug3d),
}

pub(crate) struct Plug2d {
    pub start: Start<Physics2d>,
    /// If it is one of the library's own.
    pub algorithm: Option<dim2::Controller>,
    pub allowance: fn(&dim2::Settings) -> Allowance,
}

pub(crate) struct Plug3d {
    pub start: Start<Physics3d>,
}

/// What a 2D controller's own design lets it do, which the referee therefore allows.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// The width of its margin, in metres.
    pub skin: f32,
    /// The margin lies inside the box, and is drawn there.
    pub is_skin_inside: bool,
    /// The least and the greatest of its slope limits, in degrees.
    pub slopes: [f32; 2],
    pub max_fall_speed: f32,
}

impl Spec {
    pub fn named(name: &str) -> Option<&'static Self> {
        REGISTRY.iter().copied().find(|spec| spec.name == name)
    }

    pub fn is_guest(&self) -> bool {
        matches!(self.supports, Supports::Said(_))
    }

    /// What it says of itself, if it is a guest that has spoken.
    pub fn claim(&self) -> Option<&'static Claim> {
        match self.supports {
            Supports::Known(_) => None,
            Supports::Said(said) => said.get(),
        }
    }

    pub fn features(&self) -> &'static [Feature] {
        match self.supports {
            Supports::Known(features) => features,
            Supports::Said(said) => said.get().map_or(&[], |claim| &claim.features),
        }
    }

    /// Whether it claims anything that generated terrain has only when that is not still.
    pub fn claims_terrain(&self) -> bool {
        [Feature::MovingSolids, Feature::OneWays, Feature::Ladders, Feature::Steps]
            .iter()
            .any(|it| self.features().contains(it))
    }

    /// Of someone else's library or engine.
    pub fn version(&self) -> Option<&'static str> {
        self.version.or(self.claim().and_then(|claim| claim.version.as_deref()))
    }

    pub fn is_3d(&self) -> bool {
        matches!(self.plug, Plug::Dim3(_))
    }
}

impl Plug2d {
    pub fn settings(&self, tuning: &Tuning) -> dim2::Settings {
        let mut settings: dim2::Settings = tuning.settings();
        settings.controller = self.algorithm.unwrap_or_default();
        settings
    }
}
