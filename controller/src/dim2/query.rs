//! A record of the questions that a move asked of the world, for display.

use super::Up;
use crate::ColliderId;
use crate::tolerance::CEILING_NORMAL_Y;
use glam::Vec2;
use std::fmt;

/// One ray or box cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Why it was made.
    pub purpose: Purpose,
    /// Where the ray, or the centre of the box, started.
    pub from: Vec2,
    /// Where it stopped: at its hit, or at the end of its reach.
    pub to: Vec2,
    /// Half the size of the box that was cast, along the character's own axes; `None` for a ray.
    pub half_size: Option<Vec2>,
    /// What it met.
    pub hit: Option<Hit>,
    /// What the controller made of that.
    pub decision: Decision,
}

/// Where a query or a move met the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point of contact.
    pub point: Vec2,
    /// The normal there, pointing from the terrain to the character.
    pub normal: Vec2,
    /// The collider that was met.
    pub collider: ColliderId,
}

/// Why a query was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// To get out of a solid.
    LeaveOverlap,
    /// To move along the ground, or sideways in the air.
    Sideways,
    /// To rise or fall.
    Vertical,
    /// To slide along a surface that is not ground.
    Slide,
    /// To find the ground under the feet.
    FindGround,
    /// To look for a change of slope, or a wall, without moving.
    LookAhead,
    /// To go up or down a step, or over a lip.
    Step,
    /// To get round a corner that was only just clipped.
    Nudge,
    /// To go along with a moving solid.
    Carry,
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LeaveOverlap => "leave overlap",
            Self::Sideways => "move sideways",
            Self::Vertical => "move vertically",
            Self::Slide => "slide",
            Self::FindGround => "find ground",
            Self::LookAhead => "look ahead",
            Self::Step => "step",
            Self::Nudge => "nudge round a corner",
            Self::Carry => "ride along",
        })
    }
}

/// What a controller made of a query. Its `Display` is one plain phrase.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decision {
    /// Nothing was in the way.
    Clear,
    /// Something else was nearer, or the hit did not matter.
    Ignored,
    /// The surface is ground.
    #[non_exhaustive]
    Ground {
        /// Its angle from level, in degrees.
        angle: f32,
    },
    /// The surface is too steep to be ground.
    #[non_exhaustive]
    Wall {
        /// Its angle from level, in degrees.
        angle: f32,
        /// The steepest ground, in degrees.
        limit: f32,
    },
    /// The surface faces down and ends a jump.
    Ceiling,
    /// The character overlapped the solid and was moved out.
    PushedOut,
}

impl Decision {
    /// What a surface with `normal` is, where ground has a normal with at least `ground_normal_y`.
    pub(super) fn on(normal: Vec2, ground_normal_y: f64) -> Self {
        let angle = libm::atan2f(normal.x.abs(), normal.y).to_degrees();
        match f64::from(normal.y) {
            y if y >= ground_normal_y => Self::Ground { angle },
            y if y <= CEILING_NORMAL_Y => Self::Ceiling,
            _ => Self::Wall { angle, limit: libm::acos(ground_normal_y).to_degrees() as f32 },
        }
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clear => f.write_str("clear"),
            Self::Ignored => f.write_str("not the hit that counts"),
            Self::Ground { angle } => write!(f, "{angle:.0}° is walkable: ground"),
            Self::Wall { angle, limit } => write!(f, "{angle:.0}° is over the {limit:.0}° limit: wall"),
            Self::Ceiling => f.write_str("faces down: ceiling"),
            Self::PushedOut => f.write_str("overlaps: pushed out"),
        }
    }
}

/// The queries of one move.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub is_on: bool,
    pub queries: Vec<Query>,
    pub casts: u32,
}

impl Log {
    pub fn clear(&mut self) {
        self.queries.clear();
        self.casts = 0;
    }

    /// Takes what has been recorded in the frame of `up` to the world's.
    pub fn turn_to_world(&mut self, up: Up) {
        for Query { from, to, hit, .. } in &mut self.queries {
            let hit = hit.iter_mut().flat_map(|hit| [&mut hit.point, &mut hit.normal]);
            hit.chain([from, to]).for_each(|vector| *vector = up.vector_to_world(*vector));
        }
    }

    /// Counts one cast, and describes it only if recording is on.
    pub fn add(&mut self, describe: impl FnOnce() -> Query) {
        self.casts += 1;
        if self.is_on {
            self.queries.push(describe());
        }
    }
}
