//! Your own 2D controller, over a rapier world. Lengths are metres, and y is up.

use super::{Claim, Motor, Mover, Question, Report, Support, lasting};
use crate::controllers::{Beginning, Spec};
use crate::physics::{Physics2d, role_2d};
use surefoot_controller::dim2::{Role, Settings};
use surefoot_controller::glam::{DVec3, Vec2};
use surefoot_controller::rapier2d::prelude::{
    Collider, ColliderHandle, PhysicsWorld, QueryFilter, QueryPipeline,
};
use surefoot_scenes::Held;

/// A controller for an upright box. [`Guest::dim2`](crate::Guest::dim2) runs, judges and hunts it.
///
/// ```
/// use surefoot_sandbox::dim2::{Controller, Start, Tick};
/// use surefoot_sandbox::{Guest, Report, Scene};
/// use surefoot_sandbox::glam::Vec2;
///
/// /// It meets nothing.
/// struct Ghost(Vec2);
///
/// impl Controller for Ghost {
///     const NAME: &str = "ghost";
///
///     fn new(start: &Start) -> Self {
///         Self(start.feet)
///     }
///
///     fn tick(&mut self, tick: &Tick<'_>) -> Report<Vec2> {
///         self.0 += tick.wanted;
///         Report::new(self.0, false)
///     }
/// }
///
/// assert!(!Guest::dim2::<Ghost>().run_scene(&Scene::open("crack")?).passed());
/// # Ok::<(), surefoot_sandbox::SceneError>(())
/// ```
pub trait Controller: Sized + Send + Sync + 'static {
    /// What reports and `--controller` call it.
    const NAME: &str;
    /// Whether it resolves [`Tick::wanted`], or reads [`Tick::held`].
    const MOTOR: Motor = Motor::Shared;
    /// What it handles beyond still solids.
    const SUPPORTS: &[Support] = &[];

    /// The controller at rest, at the start of a run.
    fn new(start: &Start) -> Self;

    /// Moves the character. The same start and the same ticks must give the same reports.
    fn tick(&mut self, tick: &Tick<'_>) -> Report<Vec2>;

    /// A copy of all its state, usually `Some(self.clone())`. With one, the window rewinds at once, and reach can search.
    /// Without one, a rewind plays again from the start.
    fn snapshot(&self) -> Option<Self> {
        None
    }
}

/// How a run begins.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Start {
    /// Where the middle of the bottom of the box is.
    pub feet: Vec2,
    /// The scene's character: its `size`, its `body.max_slope` and its `motor`.
    pub settings: Settings,
}

/// One tick. The physics has been stepped, so solids that move have moved.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Tick<'a> {
    /// Its length in seconds.
    pub dt: f32,
    /// What the player holds.
    pub held: Held,
    /// The shared motor's displacement. It has gravity in it, on the ground too, and not the carry of a platform.
    pub wanted: Vec2,
    /// The shared motor drops through the one-way platform under the feet.
    pub drops: bool,
    /// Queries that meet whatever can block the character, one-way platforms included.
    pub queries: QueryPipeline<'a>,
    /// The whole world, ladders included.
    pub physics: &'a PhysicsWorld,
}

impl Tick<'_> {
    /// What a collider is to the character.
    pub fn role(&self, handle: ColliderHandle) -> Role {
        self.physics.colliders.get(handle).map_or(Role::Ignored, |collider| role_2d(handle, collider))
    }
}

struct InRust<C> {
    controller: C,
    dt: f32,
}

impl<C: Controller> Mover<Physics2d> for InRust<C> {
    fn answer(&mut self, question: Question, physics: &Physics2d) -> Option<Report<DVec3>> {
        let (Question { held, wanted, drops, .. }, own) = (question, physics.player_collider());
        let blocks = |handle, collider: &Collider| {
            Some(handle) != own && !matches!(role_2d(handle, collider), Role::Ignored | Role::Ladder)
        };
        let queries = physics.world.query_pipeline_with_filter(QueryFilter::new().predicate(&blocks));
        let wanted = wanted.truncate().as_vec2();
        let report = self.controller.tick(&Tick {
            dt: self.dt,
            held,
            wanted,
            drops,
            queries,
            physics: &physics.world,
        });
        Some(report.with_feet(report.feet.as_dvec2().extend(0.0)))
    }

    fn snapshot(&self) -> Option<Box<dyn Mover<Physics2d>>> {
        Some(Box::new(Self { controller: self.controller.snapshot()?, dt: self.dt }))
    }
}

pub(crate) fn spec_of<C: Controller>() -> &'static Spec {
    let new = |Beginning { settings, spawn, hz, .. }: Beginning<'_, Physics2d>| -> Box<dyn Mover<Physics2d>> {
        let controller = C::new(&Start { feet: spawn.feet.truncate().as_vec2(), settings });
        Box::new(InRust { controller, dt: (1.0 / hz) as f32 })
    };
    super::spec_2d(C::NAME, lasting(Claim::new(C::MOTOR, C::SUPPORTS).into()), new)
}
