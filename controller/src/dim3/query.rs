//! A record of the questions that a tick asked of the world, for display.

use super::Refusal;
use crate::ColliderId;
use glam::Vec3;
use std::fmt;

/// One ray, overlap test or sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Why it was made.
    pub purpose: Purpose,
    /// What was sent into the world.
    pub probe: Probe,
    /// Where the ray, the sphere's centre or the capsule's feet started.
    pub from: Vec3,
    /// Where it stopped: at its hit, or at the end of its reach. An overlap test does not move.
    pub to: Vec3,
    /// What it met. For a sphere, the closest point.
    pub hit: Option<Hit>,
    /// What the controller made of that.
    pub decision: Decision,
}

/// The shape of a query.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Probe {
    /// A ray.
    Ray,
    /// An overlap sphere.
    #[non_exhaustive]
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// The character's own capsule.
    Capsule,
}

/// Where a query or a move met the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point of contact.
    pub point: Vec3,
    /// The normal there, pointing from the terrain to the character.
    pub normal: Vec3,
    /// The collider that was met.
    pub collider: ColliderId,
}

/// Why a query was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// To get out of a solid, or out of a moving one's way.
    LeaveOverlap,
    /// To go with the solid that is stood on or held.
    Ride,
    /// To move along the ground, or sideways in the air.
    Sideways,
    /// To rise or fall.
    Vertical,
    /// To find the ground under the feet.
    FindGround,
    /// To tell a step from a wall.
    FindStep,
    /// To find the closest wall: the overlap sphere.
    FindWall,
    /// To confirm a wall at the head.
    TopRay,
    /// To confirm a wall at the feet.
    BottomRay,
    /// To find where the climbable face ends, left or right.
    SideProbe,
    /// To move on the wall.
    Climb,
    /// To find a top to stand on.
    FindTop,
    /// To test or follow the path of a mantle.
    Mantle,
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LeaveOverlap => "leave overlap",
            Self::Ride => "ride",
            Self::Sideways => "move sideways",
            Self::Vertical => "move vertically",
            Self::FindGround => "find ground",
            Self::FindStep => "find step",
            Self::FindWall => "find wall",
            Self::TopRay => "top ray",
            Self::BottomRay => "bottom ray",
            Self::SideProbe => "side probe",
            Self::Climb => "climb",
            Self::FindTop => "find top",
            Self::Mantle => "mantle",
        })
    }
}

/// What the controller made of a query. Its `Display` is one plain phrase.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decision {
    /// Nothing was in the way.
    Clear,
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
    /// The surface faces down, and ends a jump or a climb.
    Ceiling,
    /// The surface is the edge of a step, and counts as ground.
    Step,
    /// The surface is a wall that can be held.
    Climbable,
    /// The surface stops the climb.
    Refused(Refusal),
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clear => f.write_str("clear"),
            Self::Ground { angle } => write!(f, "{angle:.0}° is walkable: ground"),
            Self::Wall { angle, limit } => write!(f, "{angle:.0}° is over the {limit:.0}° limit: wall"),
            Self::Ceiling => f.write_str("faces down: ceiling"),
            Self::Step => f.write_str("low enough: step"),
            Self::Climbable => f.write_str("climbable wall"),
            Self::Refused(refusal) => refusal.fmt(f),
        }
    }
}
