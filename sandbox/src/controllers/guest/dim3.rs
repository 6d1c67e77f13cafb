//! Your own 3D controller, over a rapier world. Lengths are metres, and y is up.

use super::{Claim, Motor, Mover, Question, Report, Support, lasting};
use crate::controllers::{Beginning, Spec};
use crate::physics::{Physics3d, role_3d};
use surefoot_controller::dim3::{Role, Settings};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_controller::rapier3d::prelude::{
    Collider, ColliderHandle, PhysicsWorld, QueryFilter, QueryPipeline,
};
use surefoot_scenes::Held;

/// A controller for an upright capsule. [`Guest::dim3`](crate::Guest::dim3) runs, judges and hunts it.
///
/// It is used as [the 2D one](crate::dim2::Controller) is.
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
    fn tick(&mut self, tick: &Tick<'_>) -> Report<Vec3>;

    /// A copy of all its state, usually `Some(self.clone())`. With one, the window rewinds at once.
    /// Without one, a rewind plays again from the start.
    fn snapshot(&self) -> Option<Self> {
        None
    }
}

/// How a run begins.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Start {
    /// Where the lowest point of the capsule is.
    pub feet: Vec3,
    /// The scene's character: its `body.height` and `body.radius`, its `body.max_slope` and its `motor`.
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
    pub wanted: Vec3,
    /// The facing in degrees, as the shared motor has turned it.
    pub yaw: f32,
    /// Queries that meet whatever can block the character.
    pub queries: QueryPipeline<'a>,
    /// The whole world.
    pub physics: &'a PhysicsWorld,
}

impl Tick<'_> {
    /// What a collider is to the character.
    pub fn role(&self, handle: ColliderHandle) -> Role {
        self.physics.colliders.get(handle).map_or(Role::Ignored, |collider| role_3d(handle, collider))
    }
}

struct InRust<C> {
    controller: C,
    dt: f32,
}

impl<C: Controller> Mover<Physics3d> for InRust<C> {
    fn answer(&mut self, question: Question, physics: &Physics3d) -> Option<Report<DVec3>> {
        let (Question { held, wanted, yaw, .. }, own) = (question, physics.player_collider());
        let blocks =
            |handle, collider: &Collider| Some(handle) != own && role_3d(handle, collider) != Role::Ignored;
        let queries = physics.world.query_pipeline_with_filter(QueryFilter::new().predicate(&blocks));
        let wanted = wanted.as_vec3();
        let report =
            self.controller.tick(&Tick { dt: self.dt, held, wanted, yaw, queries, physics: &physics.world });
        Some(report.with_feet(report.feet.as_dvec3()))
    }

    fn snapshot(&self) -> Option<Box<dyn Mover<Physics3d>>> {
        Some(Box::new(Self { controller: self.controller.snapshot()?, dt: self.dt }))
    }
}

pub(crate) fn spec_of<C: Controller>() -> &'static Spec {
    let new = |Beginning { settings, spawn, hz, .. }: Beginning<'_, Physics3d>| -> Box<dyn Mover<Physics3d>> {
        let controller = C::new(&Start { feet: spawn.feet.as_vec3(), settings });
        Box::new(InRust { controller, dt: (1.0 / hz) as f32 })
    };
    super::spec_3d(C::NAME, lasting(Claim::new(C::MOTOR, C::SUPPORTS).into()), new)
}
