//! The library's five 2D controllers. They differ in one setting, so one adaptor serves all.

use super::{Allowance, Beginning, Controller, Feature, Hue, Plug, Plug2d, Snapshot, Spec, Step, Supports};
use crate::physics::{PLAYER, Physics2d, input_of};
use crate::record::{Claims, Frame, Hit, Probe, Query, Touches};
use surefoot_controller::ColliderId;
use surefoot_controller::dim2::{self, Character, Scratch, Settings, Verbs};
use surefoot_controller::glam::{DVec3, Vec2, Vec3};
use surefoot_scenes::tick_at;

pub(crate) const RAYS: Spec = Spec {
    name: "rays",
    title: "Surefoot rays",
    about: "Controller2D, fixed",
    version: None,
    hue: Hue(0),
    is_ours: true,
    fixed_as: None,
    supports: Supports::Known(Feature::ALL),
    plug: plug(dim2::Controller::Rays, of_rays),
};

pub(crate) const SHAPE_CAST: Spec = Spec {
    name: "shape-cast",
    title: "Surefoot",
    about: "PhysicsObject, fixed",
    hue: Hue(1),
    plug: plug(dim2::Controller::ShapeCast, of_shape_cast),
    ..RAYS
};

pub(crate) const RAPIER: Spec = Spec {
    name: "rapier",
    title: "rapier",
    about: "built into the engine",
    version: Some(surefoot_controller::RAPIER_VERSION),
    hue: Hue(2),
    is_ours: false,
    fixed_as: None,
    supports: Supports::Known({
        use Feature::*;
        &[
            MovingSolids,
            CrushReports,
            OneWays,
            Ladders,
            Steps,
            Walkers,
            Crates,
            AirJumps,
            WallJumps,
            CornerCorrection,
            Crouching,
            Dashes,
            FallGravity,
            Springs,
            Hazards,
            Checkpoints,
            Recordings,
        ]
    }),
    plug: plug(dim2::Controller::Rapier, of_rapier),
};

pub(super) const RAYS_CLASSIC: Spec = Spec {
    name: "rays-classic",
    title: "Controller2D",
    about: "the tutorial as published",
    version: None,
    hue: Hue(3),
    is_ours: false,
    fixed_as: Some(&RAYS),
    supports: Supports::Known(&[Feature::Hazards, Feature::Checkpoints]),
    plug: plug(dim2::Controller::RaysClassic, |settings| without_terminal_speed(of_rays(settings))),
};

pub(super) const SHAPE_CAST_CLASSIC: Spec = Spec {
    name: "shape-cast-classic",
    title: "PhysicsObject",
    hue: Hue(4),
    fixed_as: Some(&SHAPE_CAST),
    plug: plug(dim2::Controller::ShapeCastClassic, |settings| {
        without_terminal_speed(of_shape_cast(settings))
    }),
    ..RAYS_CLASSIC
};

const fn plug(algorithm: dim2::Controller, allowance: fn(&Settings) -> Allowance) -> Plug {
    Plug::Dim2(Plug2d { start: &start, algorithm: Some(algorithm), allowance })
}

fn of_rays(Settings { body, motor, rays, .. }: &Settings) -> Allowance {
    let [up, down] = [rays.max_climb_angle, rays.max_descend_angle].map(|own| own.unwrap_or(body.max_slope));
    let (slopes, max_fall_speed) = ([up.min(down), up.max(down)], motor.max_fall_speed);
    Allowance { skin: rays.skin, is_skin_inside: true, slopes, max_fall_speed }
}

fn of_shape_cast(Settings { body, motor, shape_cast, .. }: &Settings) -> Allowance {
    let slopes = [shape_cast.min_ground_normal_y.map_or(body.max_slope, |y| y.acos().to_degrees()); 2];
    Allowance {
        skin: shape_cast.shell_radius,
        is_skin_inside: true,
        slopes,
        max_fall_speed: motor.max_fall_speed,
    }
}

/// Its driver allows a degree for the noise in rapier's normals.
fn of_rapier(Settings { body, motor, rapier, .. }: &Settings) -> Allowance {
    let slopes = [body.max_slope, body.max_slope + 1.0];
    Allowance { skin: rapier.offset, is_skin_inside: false, slopes, max_fall_speed: motor.max_fall_speed }
}

fn without_terminal_speed(allowance: Allowance) -> Allowance {
    Allowance { max_fall_speed: f32::INFINITY, ..allowance }
}

struct Platformer {
    character: Character,
    settings: Settings,
    scratch: Scratch,
    /// Each with the tick that it follows, in that order.
    verbs: Vec<(usize, Verbs)>,
}

pub(super) fn start(beginning: Beginning<'_, Physics2d>) -> Box<dyn Controller<Physics2d>> {
    let Beginning { settings, spawn, terrain, hz, is_player } = beginning;
    let cues = terrain.level.cues.iter().filter(|_| is_player);
    let mut verbs: Vec<_> = cues.map(|cue| (tick_at(cue.at, hz), cue.verbs)).collect();
    verbs.sort_by_key(|&(tick, _)| tick);
    Box::new(Platformer {
        character: Character::new(spawn.feet.truncate()),
        settings,
        scratch: Scratch::default(),
        verbs,
    })
}

impl Platformer {
    /// Does what the game did before `tick`, and says what came of it.
    fn obey_verbs(&mut self, tick: usize) -> Touches {
        let due = self.verbs[self.verbs.partition_point(|&(after, _)| after + 1 < tick)..].iter();
        let (velocity, mut touches) = (self.character.velocity(), Touches::default());
        for (_, verbs) in due.take_while(|&&(after, _)| after + 1 == tick) {
            verbs.apply(&mut self.character);
            touches.is_teleported |= verbs.teleport.is_some();
        }
        Touches {
            thrown: Some(self.character.velocity()).filter(|&now| now != velocity).map(|now| now.extend(0.0)),
            ..touches
        }
    }
}

impl Controller<Physics2d> for Platformer {
    fn tick(&mut self, Step { tick, held, dt, physics, member, queries }: Step<'_, Physics2d>) -> Frame {
        self.scratch.record_queries(queries.is_some());
        let (world, mut touches) = (physics.seen_by(member), self.obey_verbs(tick));
        let has_own_motor = self.character.is_overruled();
        let events = self.character.tick(&self.settings, input_of(held), dt, &world, &mut self.scratch);
        if member == PLAYER {
            let touched = physics.level.act_on(&mut self.character, &world, &mut self.scratch);
            let Touches { thrown, is_teleported, .. } = touches;
            touches = Touches { thrown, is_teleported, ..Touches::of(touched, |it| it.extend(0.0)) };
            physics.push(&self.scratch, self.character.obstacle().map(Into::into));
        }
        if let Some(queries) = queries {
            *queries = self.scratch.queries().iter().map(|query| plain_query(query, physics)).collect();
        }
        let contacts = self.character.contacts();
        Frame {
            feet: self.character.precise_feet().extend(0.0),
            claims: Claims {
                grounded: contacts.below,
                above: contacts.above,
                left: contacts.left,
                right: contacts.right,
                uphill: contacts.climbing,
                downhill: contacts.descending,
                sliding: contacts.sliding,
                on_ladder: contacts.on_ladder,
                crushed: contacts.crushed,
                crouched: self.character.is_crouched(),
            },
            ground_normal: (contacts.below || contacts.sliding).then(|| contacts.ground_normal.extend(0.0)),
            events,
            touches,
            has_own_motor,
            casts: self.scratch.cast_count(),
            ..Frame::default()
        }
    }

    fn carried(&mut self, physics: &Physics2d, member: usize, dt: f32) -> Option<DVec3> {
        let carried = self.character.carry(&self.settings, dt, &physics.seen_by(member), &mut self.scratch);
        Some(carried.precise_feet().extend(0.0))
    }

    fn ground_velocity(&self, physics: &Physics2d) -> DVec3 {
        let velocity = |ground: ColliderId| physics.velocity_at(ground.into(), self.character.feet());
        self.character.support().map_or(DVec3::ZERO, velocity)
    }

    fn carried_velocity(&self) -> Vec3 {
        self.character.carried_velocity().extend(0.0)
    }

    fn snapshot(&self) -> Option<Snapshot> {
        Some(Box::new(self.character))
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.character = snapshot.downcast_ref().copied().unwrap_or(self.character);
    }
}

fn plain_query(query: &dim2::Query, physics: &Physics2d) -> Query {
    let plain = |vector: Vec2| vector.as_dvec2().extend(0.0);
    let hit = |hit: dim2::Hit| Hit {
        point: plain(hit.point),
        normal: plain(hit.normal),
        body: physics.body_of(hit.collider.into()),
    };
    Query {
        purpose: query.purpose.to_string(),
        probe: query.half_size.map_or(Probe::Ray, |half_size| Probe::Box { half_size: plain(half_size) }),
        from: plain(query.from),
        to: plain(query.to),
        hit: query.hit.map(hit),
        decision: query.decision.to_string(),
        is_refusal: false,
    }
}
