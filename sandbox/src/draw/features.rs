//! What a scene uses beyond still terrain, and which controllers lack it.

use crate::simulation::{Part, Stage, Terrain};
use surefoot_controller::dim2::Role;
use surefoot_scenes::{ControllerName, Level, Piece};

/// Something that not every controller can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Movers,
    OneWays,
    SlopedOneWays,
    Ladders,
    Steps,
    Walkers,
    Crates,
    AirJumps,
    WallJumps,
    CornerCorrection,
    /// Every 3D scene has this, and no other.
    Climbing,
}

impl Feature {
    /// Those that `stage` uses. This reads every part, so it is not for every frame.
    pub fn used_by(stage: &Stage) -> Vec<Self> {
        let (Level::Dim2(level), Terrain::Dim2(terrain)) = (&stage.scene.level, &stage.terrain) else {
            return vec![Self::Climbing];
        };
        let with = |role| terrain.parts.iter().filter(move |part| part.role == role && !part.is_ignored);
        let motor = &level.settings.motor;
        let uses = [
            (Self::Movers, !terrain.movers.is_empty()),
            (Self::OneWays, with(Role::OneWay).next().is_some()),
            (Self::SlopedOneWays, with(Role::OneWay).any(is_sloped)),
            (Self::Ladders, with(Role::Ladder).next().is_some()),
            (Self::Steps, level.settings.body.step_height > 0.0),
            (Self::Walkers, !level.walkers.is_empty()),
            (Self::Crates, !level.crates.is_empty()),
            (Self::AirJumps, motor.air_jumps > 0),
            (Self::WallJumps, motor.wall_jump),
            (Self::CornerCorrection, motor.corner_correction > 0.0),
        ];
        uses.into_iter().filter_map(|(feature, used)| used.then_some(feature)).collect()
    }

    /// What `controller` cannot do of `used`, as a phrase; `None` if it can do it all.
    pub fn lacking(used: &[Self], controller: ControllerName) -> Option<String> {
        let gaps: Vec<_> = used.iter().filter_map(|feature| feature.gap_in(controller)).collect();
        (!gaps.is_empty()).then(|| format!("Not supported: {}", gaps.join(", ")))
    }

    fn gap_in(self, controller: ControllerName) -> Option<&'static str> {
        match controller {
            ControllerName::RaysClassic | ControllerName::ShapeCastClassic => Some(match self {
                Self::Movers => "moving solids",
                Self::OneWays => "one-ways",
                Self::Ladders => "ladders",
                Self::Steps => "steps",
                Self::Crates => "pushing",
                Self::AirJumps => "air jumps",
                Self::WallJumps => "wall jumps",
                Self::CornerCorrection => "corner correction",
                Self::SlopedOneWays | Self::Walkers | Self::Climbing => return None,
            }),
            ControllerName::Rapier => match self {
                Self::Movers => Some("crush reports"),
                Self::SlopedOneWays => Some("sloped one-ways"),
                Self::CornerCorrection => Some("corner correction"),
                _ => None,
            },
            _ => None,
        }
    }
}

/// Whether any side that faces up is off level.
fn is_sloped(part: &Part) -> bool {
    match &part.piece {
        Piece::Box { .. } => false,
        Piece::Segment([from, to]) => from.y != to.y,
        Piece::Convex(points) => {
            let mut sides = points.iter().zip(points.iter().cycle().skip(1));
            sides.any(|(from, to)| to.x < from.x && from.y != to.y)
        }
        Piece::Circle { .. } => true,
    }
}
