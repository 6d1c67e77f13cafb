//! The adaptor that the library's three 3D controllers share.

use super::{Beginning, Controller, Plug, Plug3d, Snapshot, Step};
use crate::physics::{PLAYER, Physics3d, input_3d_of};
use crate::record::{Frame, Hit, Probe, Query, Spawn, Touches};
use std::convert::identity;
use surefoot_controller::Events;
use surefoot_controller::dim3::{self, Decision, Input, Scratch, Settings, World};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::Touched;
use surefoot_scenes::dim3::LoadedLevel;

/// A 3D character of the library: one `Copy` value.
pub(super) trait Capsule: Copy + Send + Sync + 'static {
    fn at(spawn: Spawn) -> Self;

    fn play(
        &mut self,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World,
        scratch: &mut Scratch,
    ) -> Events;

    /// As [`Controller::carried`].
    fn carried_to(&mut self, settings: &Settings, dt: f32, world: &World, scratch: &mut Scratch) -> DVec3;

    /// As [`Controller::carried_velocity`].
    fn carried_velocity(&self) -> Vec3 {
        Vec3::ZERO
    }

    /// Lets the springs of `level` act on it, and says what else the latest tick touched.
    fn meet_level(&mut self, level: &LoadedLevel, world: &World, scratch: &mut Scratch) -> Touched<Vec3>;

    /// Where it is, and what it says of itself.
    fn frame(&self) -> Frame;
}

pub(super) const fn plug<C: Capsule>() -> Plug {
    Plug::Dim3(Plug3d { start: &start::<C> })
}

pub(super) fn start<C: Capsule>(beginning: Beginning<'_, Physics3d>) -> Box<dyn Controller<Physics3d>> {
    Box::new(Adaptor {
        character: C::at(beginning.spawn),
        settings: beginning.settings,
        scratch: Scratch::default(),
    })
}

struct Adaptor<C> {
    character: C,
    settings: Settings,
    scratch: Scratch,
}

impl<C: Capsule> Controller<Physics3d> for Adaptor<C> {
    fn tick(&mut self, Step { held, dt, physics, member, queries, .. }: Step<'_, Physics3d>) -> Frame {
        let Self { character, settings, scratch } = self;
        scratch.record_queries(queries.is_some());
        let (world, mut touches) = (physics.seen_by(member), Touches::default());
        let events = character.play(settings, input_3d_of(held), dt, &world, scratch);
        // A spring takes it off its ground or wall at once, but only the next tick shows that.
        let frame = character.frame();
        if member == PLAYER {
            touches = Touches::of(character.meet_level(&physics.level, &world, scratch), identity);
            physics.push(scratch);
        }
        if let Some(queries) = queries {
            *queries = scratch.queries().iter().map(|query| plain_query(query, physics)).collect();
        }
        Frame { held, events, touches, casts: scratch.cast_count(), ..frame }
    }

    fn carried(&mut self, physics: &Physics3d, member: usize, dt: f32) -> Option<DVec3> {
        Some(self.character.carried_to(&self.settings, dt, &physics.seen_by(member), &mut self.scratch))
    }

    fn ground_velocity(&self, physics: &Physics3d) -> DVec3 {
        physics.velocity_under(self.character.frame().feet.as_vec3(), self.settings.body.radius).as_dvec3()
    }

    fn carried_velocity(&self) -> Vec3 {
        self.character.carried_velocity()
    }

    fn snapshot(&self) -> Option<Snapshot> {
        Some(Box::new(self.character))
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.character = snapshot.downcast_ref().copied().unwrap_or(self.character);
    }
}

fn plain_query(query: &dim3::Query, physics: &Physics3d) -> Query {
    let hit = |hit: dim3::Hit| Hit {
        point: hit.point.as_dvec3(),
        normal: hit.normal.as_dvec3(),
        body: physics.body_of(hit.collider.into()),
    };
    Query {
        purpose: query.purpose.to_string(),
        probe: match query.probe {
            dim3::Probe::Sphere { radius, .. } => Probe::Sphere { radius: radius.into() },
            dim3::Probe::Capsule => Probe::Capsule,
            _ => Probe::Ray,
        },
        from: query.from.as_dvec3(),
        to: query.to.as_dvec3(),
        hit: query.hit.map(hit),
        decision: query.decision.to_string(),
        is_refusal: matches!(query.decision, Decision::Refused(_)),
    }
}
