//! What a scene uses beyond still solids, and a controller may or may not claim.

use super::Setup;
use crate::terrain::Part;
use surefoot_controller::Event;
use surefoot_controller::dim2::{Role, Settings};
use surefoot_controller::dim3::State;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Effect, Expectation, Group, Piece, Scene, Tuning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    MovingSolids,
    CrushReports,
    OneWays,
    SteepOneWays,
    Ladders,
    Steps,
    Walkers,
    Crates,
    AirJumps,
    WallJumps,
    CornerCorrection,
    Climbing,
    Crouching,
    Dashes,
    FallGravity,
    LedgeHangs,
    Springs,
    Hazards,
    Checkpoints,
    /// The verbs and tracks of a scene that a game has written.
    Recordings,
}

impl Feature {
    pub const ALL: &[Self] = {
        use Feature::*;
        &[
            MovingSolids,
            CrushReports,
            OneWays,
            SteepOneWays,
            Ladders,
            Steps,
            Walkers,
            Crates,
            AirJumps,
            WallJumps,
            CornerCorrection,
            Climbing,
            Crouching,
            Dashes,
            FallGravity,
            LedgeHangs,
            Springs,
            Hazards,
            Checkpoints,
            Recordings,
        ]
    };

    pub fn label(self) -> &'static str {
        match self {
            Self::MovingSolids => "moving solids",
            Self::CrushReports => "crush reports",
            Self::OneWays => "one-ways",
            Self::SteepOneWays => "steep one-ways",
            Self::Ladders => "ladders",
            Self::Steps => "steps",
            Self::Walkers => "walkers",
            Self::Crates => "crates",
            Self::AirJumps => "air jumps",
            Self::WallJumps => "wall jumps",
            Self::CornerCorrection => "corner correction",
            Self::Climbing => "climbing",
            Self::Crouching => "crouching",
            Self::Dashes => "dashes",
            Self::FallGravity => "fall gravity",
            Self::LedgeHangs => "ledge hangs",
            Self::Springs => "springs",
            Self::Hazards => "hazards",
            Self::Checkpoints => "checkpoints",
            Self::Recordings => "a game's verbs and tracks",
        }
    }

    /// Those of a terrain, of a character with `tuning`, and of what `scene` expects.
    pub(super) fn used_by(setup: &Setup, tuning: &Tuning, scene: &Scene) -> Vec<Self> {
        let is_on = |group, key| tuning.get(group, key).is_some_and(|value| value > 0.0);
        let effects = effects_in(setup);
        let is_used = |feature: &Self| match (feature, setup) {
            (Self::CrushReports, _) => {
                scene.expectations.iter().any(|each| each.event == Some(Event::Crushed))
            }
            (Self::Climbing, Setup::Dim2(..)) => false,
            (Self::Climbing, Setup::Dim3(..)) => scene.expectations.iter().any(needs_a_climb),
            (Self::Steps, _) => is_on(Group::Body, "step_height"),
            (Self::AirJumps, _) => is_on(Group::Motor, "air_jumps"),
            (Self::WallJumps, _) => is_on(Group::Motor, "wall_jump"),
            (Self::CornerCorrection, _) => is_on(Group::Motor, "corner_correction"),
            (Self::Crouching, _) => is_on(Group::Body, "crouch_height"),
            (Self::Dashes, _) => is_on(Group::Motor, "dash_distance"),
            (Self::FallGravity, _) => {
                tuning.get(Group::Motor, "fall_gravity").is_some_and(|times| times != 1.0)
            }
            (Self::LedgeHangs, _) => is_on(Group::Climb, "ledge_hang"),
            (Self::Springs, _) => effects.iter().any(|effect| matches!(effect, Effect::Spring(_))),
            (Self::Hazards, _) => effects.contains(&Effect::Hazard),
            (Self::Checkpoints, _) => effects.contains(&Effect::Checkpoint),
            (Self::MovingSolids, Setup::Dim2(terrain, _)) => !terrain.movers.is_empty(),
            (Self::Recordings, Setup::Dim2(terrain, _)) => terrain.is_recorded(),
            (Self::OneWays, Setup::Dim2(terrain, _)) => terrain.parts.iter().any(has_role(Role::OneWay)),
            (Self::SteepOneWays, Setup::Dim2(terrain, _)) => {
                let limit = f64::from(tuning.settings::<Settings>().body.max_slope).to_radians();
                let turns = |part: &Part| part.mover.is_some_and(|mover| terrain.movers[mover].spin != 0.0);
                let mut one_ways = terrain.parts.iter().filter(|part| has_role(Role::OneWay)(part));
                one_ways.any(|part| turns(part) || is_steeper(&part.piece, limit))
            }
            (Self::Ladders, Setup::Dim2(terrain, _)) => terrain.parts.iter().any(has_role(Role::Ladder)),
            (Self::Walkers, Setup::Dim2(terrain, _)) => !terrain.level.walkers.is_empty(),
            (Self::Crates, Setup::Dim2(terrain, _)) => !terrain.level.crates.is_empty(),
            (Self::MovingSolids, Setup::Dim3(terrain, _)) => terrain.top_speed > 0.0,
            (Self::Walkers, Setup::Dim3(terrain, _)) => !terrain.level.walkers.is_empty(),
            (Self::Crates, Setup::Dim3(terrain, _)) => !terrain.level.crates.is_empty(),
            (_, Setup::Dim3(..)) => false,
        };
        Self::ALL.iter().copied().filter(is_used).collect()
    }
}

/// What each zone does, and a hazard if any solid is one.
fn effects_in(setup: &Setup) -> Vec<Effect> {
    let (mut effects, has_hurting_solids): (Vec<_>, _) = match setup {
        Setup::Dim2(terrain, _) => (
            terrain.level.zones.iter().map(|(_, effect)| effect).collect(),
            terrain.level.solids.iter().any(|it| it.hazard),
        ),
        Setup::Dim3(terrain, _) => (
            terrain.level.zones.iter().map(|(_, effect)| effect).collect(),
            terrain.level.solids.iter().any(|it| it.hazard),
        ),
    };
    effects.extend(has_hurting_solids.then_some(Effect::Hazard));
    effects
}

/// Nearly every solid can be climbed, so what marks a scene about climbing is that it expects a climb.
fn needs_a_climb(expectation: &Expectation) -> bool {
    expectation.state.is_some_and(|state| state != State::Free)
        || matches!(expectation.event, Some(Event::Grab | Event::Mantle | Event::Release))
}

fn has_role(role: Role) -> impl Fn(&Part) -> bool {
    move |part| part.role == role && !part.is_ignored
}

/// Whether any side that faces up is more than `limit` radians off level.
fn is_steeper(piece: &Piece, limit: f64) -> bool {
    let is_steep = |side: DVec2| side.x != 0.0 && side.y.abs().atan2(side.x.abs()) > limit;
    match piece {
        Piece::Box { .. } => false,
        Piece::Segment([from, to]) => is_steep(to - from),
        Piece::Convex(points) => {
            let mut sides = points.iter().zip(points.iter().cycle().skip(1));
            sides.any(|(from, to)| to.x < from.x && is_steep(to - from))
        }
        Piece::Circle { .. } => true,
    }
}
