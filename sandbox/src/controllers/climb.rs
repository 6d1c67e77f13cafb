//! The library's 3D controller.

use super::{Controller, Feature, Hue, Plug, Plug3d, Snapshot, Spec, Step};
use crate::physics::Physics3d;
use crate::record::{Claims, Climb, Frame, Hit, Probe, Query, Spawn};
use surefoot_controller::dim3::{self, Character, Decision, Input, Scratch, Settings, State};

pub(super) const CLIMB: Spec = Spec {
    name: "climb",
    title: "Surefoot",
    about: "walks, climbs and mantles",
    version: None,
    hue: Hue(1),
    is_ours: true,
    fixed_as: None,
    supports: Feature::ALL,
    plug: Plug::Dim3(Plug3d { start }),
};

struct Climber {
    character: Character,
    settings: Settings,
    scratch: Scratch,
}

fn start(settings: Settings, spawn: Spawn) -> Box<dyn Controller<Physics3d>> {
    Box::new(Climber {
        character: Character::new(spawn.feet, spawn.yaw),
        settings,
        scratch: Scratch::default(),
    })
}

impl Controller<Physics3d> for Climber {
    fn tick(&mut self, Step { held, dt, physics, queries, .. }: Step<'_, Physics3d>) -> Frame {
        let Self { character, settings, scratch } = self;
        scratch.record_queries(queries.is_some());
        let mut input = Input::new(held.x, held.y, held.jump);
        (input.turn, input.drop) = (held.turn, held.drop);
        let events = character.tick(settings, input, dt, &physics.seen(), scratch);
        if let Some(queries) = queries {
            *queries = scratch.queries().iter().map(|query| plain_query(query, physics)).collect();
        }
        let climb = || Climb {
            state: character.state(),
            wall_normal: character.wall_normal(),
            animation: character.animation(),
            refusal: character.refusal(),
            mantle_path: character.mantle_path().collect(),
        };
        Frame {
            held,
            feet: character.precise_feet(),
            yaw: character.yaw(),
            claims: Claims {
                grounded: character.is_grounded(),
                crushed: character.is_crushed(),
                ..Claims::default()
            },
            ground_normal: character.ground_normal(),
            climb: (character.state() != State::Free || character.refusal().is_some())
                .then(|| climb().into()),
            events,
            casts: scratch.cast_count(),
        }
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
