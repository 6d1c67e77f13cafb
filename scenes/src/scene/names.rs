//! The controllers and faults that a scene can name.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Declares an enum whose variants have fixed names in files, flags and reports.
macro_rules! named {
    (
        $(#[$meta:meta])*
        pub enum $name:ident {
            $($(#[$doc:meta])* $variant:ident = $text:literal,)*
            $(; $(#[$unlisted_doc:meta])* $unlisted:ident = $unlisted_text:literal,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $text)] $variant,)*
            $($(#[$unlisted_doc])* #[serde(rename = $unlisted_text)] $unlisted,)?
        }

        impl $name {
            /// Every one that a scene can name.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name used in scene files, flags and reports.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                    $(Self::$unlisted => $unlisted_text,)?
                }
            }

            /// The one of [`Self::ALL`] that has this name.
            #[doc(hidden)]
            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|each| each.name() == name)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

named! {
    /// A controller that the sandbox can run.
    pub enum ControllerName {
        /// Our controller, casting rays.
        Rays = "rays",
        /// Our controller, casting its box.
        ShapeCast = "shape-cast",
        /// rapier's own controller.
        Rapier = "rapier",
        /// Controller2D as published.
        RaysClassic = "rays-classic",
        /// PhysicsObject as published.
        ShapeCastClassic = "shape-cast-classic",
        /// The 3D capsule that walks, climbs and mantles.
        Climb = "climb",
        /// The wall-climb tutorial as published.
        ClimbClassic = "climb-classic",
        /// rapier's own controller in 3D. It does not climb.
        Rapier3d = "rapier-3d",
        ;
        /// One that is plugged into the sandbox, and that scene files cannot name.
        Other = "other",
    }
}

impl ControllerName {
    /// Whether "all controllers" leaves it out of a scene that does not name it. That keeps a released
    /// test that runs all of them passing.
    #[doc(hidden)]
    pub fn must_be_named(self) -> bool {
        matches!(self, Self::ClimbClassic | Self::Rapier3d)
    }
}

named! {
    /// A kind of wrong movement that the referee finds. A rule that is added later fails no
    /// scene that passed before: a scene asks for it by its `referee` key.
    pub enum FaultKind {
        /// The character's core touches a solid at the end of a tick.
        Penetration = "penetration",
        /// No short clear path joins two ticks' positions.
        Tunnel = "tunnel",
        /// It walks at under 90% of the motor's speed with nothing in the way.
        Snag = "snag",
        /// It leaves unbroken walkable ground, or is not grounded on it.
        LostGround = "lost-ground",
        /// It is grounded with nothing under it.
        Hover = "hover",
        /// It drifts on walkable ground with no input.
        Creep = "creep",
        /// It reverses tick after tick under steady input.
        Jitter = "jitter",
        /// It moves further in a tick than its speed explains.
        Pop = "pop",
        /// It gains height on a slope over its limit without jumping.
        SteepClimb = "steep-climb",
        /// It is neither grounded nor falling, or cannot walk into free space.
        Stuck = "stuck",
        /// The position is NaN or infinite.
        NonFinite = "non-finite",
    }
}

/// A set of the referee's rules. A released edition never gains a rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    /// That of a scene with no `referee` key.
    #[default]
    First = 1,
    /// `referee = 2`.
    Second = 2,
}

impl Edition {
    /// The one that new scenes ask for.
    pub const LATEST: Self = Self::Second;

    /// The edition with this number.
    pub fn numbered(number: u32) -> Option<Self> {
        [Self::First, Self::Second].into_iter().find(|&edition| edition as u32 == number)
    }
}
